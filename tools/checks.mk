# The checks beyond `make test`. Each builds in a folder of its own under $(BUILD).

.PHONY: lint lint-actions every-object portability product-objects
.PHONY: test-page test-recipes sanitize sanitize-threads allocations conformance coverage fuzz

# Homebrew keeps LLVM off the PATH, and Apple's clang has no libFuzzer, clang-format or clang-tidy.
ifneq ($(filter lint fuzz sanitize% allocations,$(MAKECMDGOALS)),)
export PATH := $(addsuffix /bin:,$(shell brew --prefix llvm 2>/dev/null))$(PATH)
endif

C_FILES = $(sort $(shell find lib cli tests examples -name '*.c' 2>/dev/null))

# make lint FILES='lib/geom/shape.c man/collide.1' looks at just those, and compiles nothing.
lint: | needs-build needs-test needs-clang needs-lint needs-bench
ifndef FILES
	$(MAKE) -s BUILD=$(BUILD)/gcc CC=gcc CFLAGS='-O2 -Werror' every-object
	$(MAKE) -s BUILD=$(BUILD)/clang CC=clang CFLAGS='-Werror -DCOLLIDE_PORTABLE -DNDEBUG' every-object
	tools/check-layers $(BUILD)/gcc
endif
	@LINT_CFLAGS='$(ALL_CFLAGS) -Itests -Icli' tools/lint $(FILES)

lint-actions: | needs-actions
	@tools/lint-actions

every-object: ALL_CFLAGS += -Itests -Icli
every-object: $(if $(filter every-object,$(MAKECMDGOALS)),$(call objects,$(C_FILES)))

# Compiles the program against the headers of other systems, which Zig's C compiler carries. Of this
# machine's headers it sees only those of the libraries.
SYSTEMS = x86_64-linux-musl aarch64-macos x86_64-freebsd
LIBRARY_HEADERS = cJSON.h expat.h zlib.h zstd.h zstd_errors.h pcre2.h csv.h
export PATH := $(PATH):$(abspath $(BUILD))/conda/bin

portability: $(SYSTEMS:%=compile-for-%)

compile-for-%: $(BUILD)/cross/include
	$(MAKE) -s BUILD=$(BUILD)/cross/$* CC='zig cc -target $*' CFLAGS='-O0 -Werror' \
		PACKAGE_CFLAGS='-isystem $<' PIC_FLAGS= -o needs-build product-objects
	@echo 'Compiled for $*.'

$(BUILD)/cross/include: FORCE | needs-build needs-cross
	@mkdir -p $@
	$(Q)printf '#include <%s>\n' $(LIBRARY_HEADERS) | \
		$(CC) $(PACKAGE_CFLAGS) -DPCRE2_CODE_UNIT_WIDTH=8 -M -x c - | tr ' ' '\n' | \
		grep -E '/(cJSON|expat|zlib|zconf|zstd|pcre2|csv)[a-z_]*\.h$$' | xargs -I{} cp -p {} $@

product-objects: $(BUILD)/cli/main.o $(COMMAND_OBJECTS) $(LIB_OBJECTS)

# Selenium is a package of the system's own Python, which may not be the first on the PATH.
PAGE_PYTHON ?= /usr/bin/python3
test-page: $(BUILD)/collide | needs-page
	COLLIDE='$(abspath $<)' $(PAGE_PYTHON) -B -m unittest discover -s tests/page

# `make test` skips these where pre-commit is missing, as its package brings a C++ compiler and more.
test-recipes: | needs-recipes
	$(MAKE) -s test TESTS=tests/cli/release/ci_recipes.bats

SANITIZE_CFLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all -DCOLLIDE_ARENA_DEBUG

sanitize: | needs-clang
	COLLIDE_SANITIZED=address $(MAKE) -s BUILD=$(BUILD)/asan CC=clang \
		CFLAGS='$(SANITIZE_CFLAGS) -DCOLLIDE_PORTABLE' test

sanitize-threads: | needs-clang
	COLLIDE_SANITIZED=thread $(MAKE) -s BUILD=$(BUILD)/tsan CC=clang \
		CFLAGS='-O1 -g -fsanitize=thread' TESTS=tests/cli/commands/threads.bats test

# ASAN=1 also catches bad memory use on the paths of failure, at ten times the cost. ONLY=WORD picks
# the commands that hold the word.
FAILING_BUILD = $(BUILD)/failing$(if $(ASAN),-asan)
FAILING_CFLAGS = $(if $(ASAN),$(SANITIZE_CFLAGS) -DCOLLIDE_OVER_ASAN,-Og -g -DCOLLIDE_ARENA_DEBUG)

allocations: | needs-python $(if $(ASAN),needs-clang)
	$(MAKE) -s BUILD=$(FAILING_BUILD) $(if $(ASAN),CC=clang) CFLAGS='$(FAILING_CFLAGS)' \
		$(FAILING_BUILD)/collide-failing
	python3 tests/allocation/each.py $(FAILING_BUILD)/collide-failing '$(ONLY)'

$(BUILD)/tests/allocation/failing.o: ALL_CFLAGS += -fno-sanitize=all -fno-builtin
$(BUILD)/collide-failing: $(call objects,tests/allocation/failing.c cli/main.c) \
		$(COMMAND_OBJECTS) $(LIB_OBJECTS)
	$(LINK)

conformance: $(BUILD)/collide | needs-python
	$(if $(CORPUS),,$(error name the folder that holds cases/ and maps/: CORPUS=FOLDER))
	@status=0; for script in tests/conformance/*.py; do \
		echo "# $$script"; python3 $$script '$(abspath $<)' '$(CORPUS)' || status=1; \
	done; exit $$status

coverage: | needs-coverage
	if [ -d $(BUILD)/coverage ]; then find $(BUILD)/coverage -name '*.gcda' -delete; fi
	$(MAKE) -s BUILD=$(BUILD)/coverage CC=gcc LDFLAGS=--coverage \
		CFLAGS='-Og --coverage -fprofile-update=atomic' test
	gcovr --root . --filter lib/ --txt - --html-details $(BUILD)/coverage/lib.html $(BUILD)/coverage

# make -j2 fuzz FUZZ_TARGETS='tmx maps' FUZZ_SECONDS=600 FUZZ_OPTIONS=-seed=1
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 60

fuzz: | needs-python needs-clang
	$(MAKE) -s BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE_CFLAGS) -fsanitize=fuzzer-no-link' \
		$(addprefix run-fuzz_,$(FUZZ_TARGETS))

run-fuzz_%: $(BUILD)/fuzz_% FORCE
	tests/fuzz/run $< -max_total_time=$(FUZZ_SECONDS) $(FUZZ_OPTIONS)

FUZZ_OBJECTS = $(call objects,$(wildcard tests/fuzz/*.c))
$(FUZZ_OBJECTS): ALL_CFLAGS += -Itests -Icli

# The oracle is slow enough as it is, and its paths are not the ones to explore.
ifneq ($(findstring fuzzer,$(CFLAGS)),)
$(call objects,$(wildcard tests/support/*.c)): ALL_CFLAGS += -fno-sanitize=all
endif

$(BUILD)/fuzz_relations $(BUILD)/fuzz_casts: $(BUILD)/%: $(BUILD)/tests/fuzz/%.o \
		$(BUILD)/tests/support.a
	$(LINK) -fsanitize=fuzzer

$(BUILD)/fuzz_%: $(call objects,tests/fuzz/fuzz_%.c tests/fuzz/harness.c) $(COMMAND_OBJECTS) \
		$(LIB_OBJECTS)
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=open,--wrap=stat,--wrap=access,--wrap=opendir,--wrap=realpath

.PRECIOUS: $(BUILD)/fuzz_%
