# The checks beyond `make test`. Each builds in a folder of its own under $(BUILD).

.PHONY: lint every-object sanitize sanitize-threads conformance coverage

C_FILES = $(sort $(shell find lib cli tests examples -name '*.c' 2>/dev/null))

# make lint FILES='lib/geom/a.c man/b.1' looks at just those, and compiles nothing.
lint: | needs-build needs-test needs-clang needs-lint needs-bench
ifndef FILES
	$(MAKE) -s BUILD=$(BUILD)/gcc CC=gcc CFLAGS='-O2 -Werror' every-object
	$(MAKE) -s BUILD=$(BUILD)/clang CC=clang CFLAGS='-Werror -DCOLLIDE_PORTABLE' every-object
	.tools/check-layers $(BUILD)/gcc
endif
	@LINT_CFLAGS='$(ALL_CFLAGS) -Itests -Icli' .tools/lint $(FILES)

every-object: ALL_CFLAGS += -Itests -Icli
every-object: $(if $(filter every-object,$(MAKECMDGOALS)),$(call objects,$(C_FILES)))

SANITIZE_CFLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all -DCOLLIDE_ARENA_DEBUG

sanitize: | needs-clang
	COLLIDE_SANITIZED=address $(MAKE) -s BUILD=$(BUILD)/asan CC=clang \
		CFLAGS='$(SANITIZE_CFLAGS) -DCOLLIDE_PORTABLE' test

sanitize-threads: | needs-clang
	COLLIDE_SANITIZED=thread $(MAKE) -s BUILD=$(BUILD)/tsan CC=clang \
		CFLAGS='-O1 -g -fsanitize=thread' TESTS=tests/cli/threads.bats test

conformance: $(BUILD)/collide | needs-python
	$(if $(CORPUS),,$(error name the folder that holds cases/ and maps/: CORPUS=FOLDER))
	@status=0; for script in tests/conformance/*.py; do \
		echo "# $$script"; python3 $$script '$(abspath $<)' '$(CORPUS)' || status=1; \
	done; exit $$status

coverage: | needs-coverage
	if [ -d $(BUILD)/coverage ]; then find $(BUILD)/coverage -name '*.gcda' -delete; fi
	$(MAKE) -s BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-Og --coverage -fprofile-update=atomic' test
	gcovr --root . --filter lib/ --txt - --html-details $(BUILD)/coverage/lib.html $(BUILD)/coverage
