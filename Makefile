# make              build/collide and build/libcollide.a; honours CC, CPPFLAGS, CFLAGS and LDFLAGS
# make V=1          the same, printing each command in full
# make deps GOAL    installs the packages that GOAL lacks, then makes it
# make demo         answers some questions about examples/
# make test         the tests; TESTS='tests/unit/geom/test_rtree.c tests/cli/check/*.bats' picks some
# make install      honours PREFIX and DESTDIR, as does uninstall
#
# tools/checks.mk has lint, portability, test-page, test-recipes, sanitize, sanitize-threads,
# allocations, conformance, coverage and fuzz; tools/package.mk has dist and deb.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

# $(call say,CC,FILE) begins a command, and prints "CC FILE" in its place unless V=1 or make -s.
SILENT = $(findstring s,$(firstword -$(MAKEFLAGS)))
Q = $(if $(filter 1,$(V)),,@)
say = $(Q)$(if $(SILENT)$(filter 1,$(V)),,printf '%-4s%s\n' $(1) '$(2)';)

# The compiler and pkg-config are asked once, on first use: by then `deps` has installed them.
once = $(eval $(1) := $(2))$($(1))
if_accepted = $(shell tools/if-accepted '$(CC) $(LDFLAGS)' $(1))
PACKAGES = libcjson expat zlib libzstd libpcre2-8
PACKAGE_CFLAGS = $(call once,PACKAGE_CFLAGS,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
# libcsv has no file for pkg-config. iconv is part of libc, except on macOS and where GNU libiconv is installed.
PACKAGE_LIBS = $(call once,PACKAGE_LIBS,$(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lcsv \
	$(call if_accepted,-liconv))
PIC_FLAGS = $(call once,PIC_FLAGS,-fPIC $(call if_accepted,-fno-semantic-interposition))

# _DEFAULT_SOURCE asks glibc and musl for POSIX; macOS and the BSDs offer it unless a macro such as
# _XOPEN_SOURCE narrows them. A fused multiply-add would round differently between machines.
LANGUAGE = -std=c11 -D_DEFAULT_SOURCE -pthread -Ilib -Wall -Wextra -Wconversion -Wshadow
ALL_CFLAGS = $(LANGUAGE) $(PACKAGE_CFLAGS) $(CPPFLAGS) $(CFLAGS) -ffp-contract=off
COMPILE = $(call say,CC,$<)$(CC) $(ALL_CFLAGS) $(PIC_FLAGS) -MMD -MP -c -o $@ $<
LINK = $(call say,LD,$@)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS) -lm -pthread $(LDLIBS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
LIB_SOURCES := $(sort $(wildcard lib/*.c lib/*/*.c lib/*/*/*.c))
EMBEDDED := $(sort $(wildcard lib/report/html/*.css lib/report/html/*.js))
LIB_OBJECTS = $(call objects,$(LIB_SOURCES)) $(EMBEDDED:%=$(BUILD)/%.o)
COMMAND_OBJECTS = $(call objects,$(filter-out cli/main.c,$(sort $(wildcard cli/*.c cli/commands/*.c))))

.PHONY: all deps demo test clean FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/collide $(BUILD)/libcollide.a

$(BUILD)/collide: $(BUILD)/cli/main.o $(COMMAND_OBJECTS) $(LIB_OBJECTS)
	$(LINK)

# Each of the four named tests is a member of its own, so a program that calls one links just that.
# The rest is one object, in which every name but the public ones is local and so cannot clash.
NAMED_TESTS = $(call objects,$(wildcard lib/*.c))
GEOMETRY = $(call objects,$(sort $(wildcard lib/geom/*.c lib/relate/*.c lib/relate/*/*.c)) \
	$(patsubst %,lib/base/%.c,arena array error heap parallel text))
$(NAMED_TESTS) $(GEOMETRY): ALL_CFLAGS += -ffunction-sections -fdata-sections -fno-lto
# Line numbers are debugging information enough for those four, and the rest would dwarf their code.
$(NAMED_TESTS): ALL_CFLAGS += $(if $(filter -g,$(CFLAGS)),-g1)

$(BUILD)/geometry.o: $(GEOMETRY)
	$(call say,LD,$@)$(CC) $(filter -m%,$(CFLAGS)) -r -nostdlib -o $@ $^
	$(Q)if command -v $(OBJCOPY) >/dev/null; then $(OBJCOPY) -w -G 'collide_*' $@; fi

$(BUILD)/libcollide.a: $(NAMED_TESTS) $(BUILD)/geometry.o
	$(call say,AR,$@)rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE)

# lib/report/html/theme.css becomes the string theme_css, and so on.
$(EMBEDDED:%=$(BUILD)/%.c): $(BUILD)/%.c: % tools/embed | needs-build
	@mkdir -p $(@D)
	$(call say,GEN,$@)tools/embed $< >$@

$(EMBEDDED:%=$(BUILD)/%.o): %.o: %.c $(BUILD)/flags
	$(COMPILE)

# Changes only when the flags do, and then everything is built again.
$(BUILD)/flags: export FLAGS = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LDLIBS)
$(BUILD)/flags: FORCE | needs-build
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

export CC PKG_CONFIG
deps:
	@BUILD='$(abspath $(BUILD))' tools/deps install $(filter-out deps,$(MAKECMDGOALS))

needs-%: FORCE | $(filter deps,$(MAKECMDGOALS))
	@tools/deps check $*

demo: $(BUILD)/collide
	@examples/demo.sh $(BUILD)/collide

TESTS ?= tests/unit/*/test_*.c tests/cli/*/*.bats
TEST_FILES = $(foreach name,$(TESTS),$(or $(sort $(wildcard $(name))),$(name)))
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(filter %.c,$(TEST_FILES)))
TEST_OBJECTS = $(call objects,$(wildcard tests/support/*.c tests/unit/*/test_*.c))

$(TEST_OBJECTS): ALL_CFLAGS += -Itests $(shell $(PKG_CONFIG) --cflags cmocka)
$(TEST_OBJECTS): | needs-test

$(BUILD)/tests/support.a: $(call objects,$(wildcard tests/support/*.c)) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(call say,AR,$@)rm -f $@ && $(AR) qcs $@ $^

$(UNIT_TESTS): %: %.o $(BUILD)/tests/support.a
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

test: $(if $(filter %.bats,$(TEST_FILES)),all) $(UNIT_TESTS) | needs-test
	@COLLIDE_BUILD='$(BUILD)' tools/run-tests $(UNIT_TESTS) $(filter %.bats,$(TEST_FILES))

clean:
	rm -rf '$(BUILD)'

include tools/checks.mk tools/package.mk
-include tests/bench/bench.mk
-include $(wildcard $(foreach tree,lib cli tests,$(addprefix $(BUILD)/$(tree)/,*.d */*.d */*/*.d)))
