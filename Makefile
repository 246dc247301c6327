# make              build/collide and build/libcollide.a; honours CC, CPPFLAGS, CFLAGS and LDFLAGS
# make LTO=         the same without link-time optimisation, which is quicker to rebuild
# make STATIC=      the same with zlib and zstd as shared libraries, which is slower to start
# make deps GOAL    installs the packages that GOAL lacks, then makes it
# make demo         answers some questions about examples/
# make test         the tests; TESTS='tests/unit/test_a.c tests/cli/b.bats' picks some
# make install      honours PREFIX and DESTDIR, as does uninstall
#
# tools/checks.mk has lint, sanitize, sanitize-threads, allocations, conformance, coverage and
# fuzz; tools/package.mk has dist and deb.

BUILD ?= build
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
ifeq ($(origin CFLAGS),undefined)
CFLAGS = -O2 -g
LTO ?= -flto=auto -flto
STATIC ?= z zstd
else
LTO ?= $(filter -flto%,$(CFLAGS))
endif

# The compiler and pkg-config are asked once, on first use: by then `deps` has installed them.
once = $(eval $(1) := $(2))$($(1))
first_accepted = $(shell tools/first-accepted-flag '$(CC) $(LDFLAGS)' $(1))
archive_for = $(if $(filter $(STATIC:%=-l%),$(1)),$(call first_accepted,$(1:-l%=-l:lib%.a)))
PACKAGES = libcjson expat zlib libzstd
PACKAGE_CFLAGS = $(call once,PACKAGE_CFLAGS,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
PACKAGE_LIBS = $(call once,PACKAGE_LIBS,$(foreach flag, \
	$(shell $(PKG_CONFIG) --libs $(PACKAGES)),$(or $(call archive_for,$(flag)),$(flag))))
LTO_FLAG = $(call once,LTO_FLAG,$(call first_accepted,$(LTO)))
PIC_FLAGS = $(call once,PIC_FLAGS,-fPIC $(call first_accepted,-fno-semantic-interposition))

# A fused multiply-add would round a coordinate differently from one machine to the next.
ALL_CFLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -pthread -Ilib $(PACKAGE_CFLAGS) \
	-Wall -Wextra -Wconversion -Wshadow $(CPPFLAGS) $(CFLAGS) -ffp-contract=off
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS) -lm -pthread $(LDLIBS)

LIB_SOURCES := $(sort $(wildcard lib/*.c lib/*/*.c lib/*/*/*.c))
CLI_SOURCES := $(sort $(wildcard cli/*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

.PHONY: all deps demo test clean FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/collide $(BUILD)/libcollide.a

$(BUILD)/collide: $(call objects,$(addprefix $(if $(LTO),lto/),$(CLI_SOURCES) $(LIB_SOURCES)))
	$(LINK) $(LTO_FLAG)

# One object, in which every name but the public ones is local and so cannot clash with a caller's.
$(BUILD)/libcollide.a: $(call objects,$(filter $(wildcard lib/*.c) lib/base/% lib/geom/% lib/relate/% lib/nav/%,$(LIB_SOURCES)))
	$(CC) $(filter -m%,$(CFLAGS)) -r -nostdlib -o $(@:.a=.o) $^
	if command -v $(OBJCOPY) >/dev/null; then $(OBJCOPY) -w -G 'collide_*' $(@:.a=.o); fi
	rm -f $@ && $(AR) rcs $@ $(@:.a=.o)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(PIC_FLAGS) -fno-lto -MMD -MP -c -o $@ $<

$(BUILD)/lto/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LTO_FLAG) -MMD -MP -c -o $@ $<

# Changes only when the flags do, and then everything is built again.
$(BUILD)/flags: export FLAGS = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LDLIBS)
$(BUILD)/flags: FORCE | needs-build
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" '$(STATIC)' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

export CC PKG_CONFIG
deps:
	@tools/deps install $(filter-out deps,$(MAKECMDGOALS))

needs-%: FORCE | $(filter deps,$(MAKECMDGOALS))
	@tools/deps check $*

demo: $(BUILD)/collide
	@examples/demo.sh $(BUILD)/collide

TESTS ?= $(sort $(wildcard tests/unit/test_*.c)) $(sort $(wildcard tests/cli/*.bats))
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(filter %.c,$(TESTS)))
TEST_OBJECTS = $(call objects,$(wildcard tests/support/*.c tests/unit/test_*.c))

$(TEST_OBJECTS): ALL_CFLAGS += -Itests $(shell $(PKG_CONFIG) --cflags cmocka)
$(TEST_OBJECTS): | needs-test

$(BUILD)/tests/support.a: $(call objects,$(wildcard tests/support/*.c) $(LIB_SOURCES))
	@mkdir -p $(@D)
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(BUILD)/tests/support.a
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

test: $(if $(filter %.bats,$(TESTS)),all) $(UNIT_TESTS) | needs-test
	@COLLIDE_BUILD='$(BUILD)' tools/run-tests $(UNIT_TESTS) $(filter %.bats,$(TESTS))

clean:
	rm -rf '$(BUILD)'

include tools/checks.mk tools/package.mk
-include tests/bench/bench.mk
-include $(wildcard $(foreach tree,lib cli tests lto,$(addprefix $(BUILD)/$(tree)/, \
	*.d */*.d */*/*.d */*/*/*.d)))
