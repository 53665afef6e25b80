# `make help` lists the goals.

VERSION = 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local

MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:

# For a sub-make: every core, unless the caller has chosen a number.
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# The other goals go to a second make, which starts only once the packages are there.
OTHER_GOALS = $(filter-out deps,$(MAKECMDGOALS))

.PHONY: $(MAKECMDGOALS)
deps:
	@CC='$(CC)' judge/setup/deps $(OTHER_GOALS)
	@$(foreach goal,$(OTHER_GOALS),$(MAKE) $(PARALLEL) $(goal) &&) true
$(OTHER_GOALS): deps
	@:

else

# libarchive is loaded only when a zip is opened, so the build needs just its headers.
PACKAGES = libseccomp sqlite3 inih jansson libsodium libarchive
PACKAGE_FLAGS := $(shell pkg-config --cflags --libs $(PACKAGES) 2>/dev/null || echo missing)
FOUND_FLAGS = $(if $(filter missing,$(PACKAGE_FLAGS)),$(error $(MISSING_MESSAGE)),$(PACKAGE_FLAGS))
MISSING_MESSAGE = The build needs pkg-config and $(PACKAGES). Run 'make deps' to install them
LIBRARIES = $(filter-out -I% -D% -larchive,$(FOUND_FLAGS)) -pthread -lm

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
SOURCE_FLAGS = -std=gnu17 -D_GNU_SOURCE -DJUDGE_VERSION='"$(VERSION)"' -pthread -iquote judge \
	$(filter -I% -D%,$(FOUND_FLAGS)) $(WARNINGS) $(CPPFLAGS)
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

SOURCES = $(filter-out judge/sandbox/launcher.c,$(wildcard judge/*/*.c))
LIBRARY_SOURCES = $(filter-out judge/cli/main.c,$(SOURCES))
UNIT_TESTS = $(patsubst tests/unit/%.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))

# A source may build its folder's other files in with .incbin, which -MMD does not see.
embedded = $(filter-out %.c %.h,$(wildcard $(1)/* $(1)/*/*))

.PHONY: all unit
.SECONDEXPANSION:
.SECONDARY:

all: $(BUILD)/judge $(BUILD)/judge-launcher

$(BUILD)/judge: $(SOURCES:judge/%.c=$(BUILD)/objects/%.o)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

# Never sanitized: a sanitizer's runtime cannot work under the launcher's own seccomp filter.
$(BUILD)/judge-launcher: judge/sandbox/launcher.c
	@mkdir -p $(BUILD)/objects/sandbox
	$(CC) $(SOURCE_FLAGS) $(filter-out -fsanitize%,$(CFLAGS) $(LDFLAGS)) -Wl,-z,now \
		-MMD -MP -MF $(BUILD)/objects/sandbox/launcher.d -o $@ $<

$(BUILD)/objects/%.o: judge/%.c $$(call embedded,judge/$$(*D))
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/sanitized/%.o: judge/%.c $$(call embedded,judge/$$(*D))
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(CFLAGS) -O0 $(SANITIZE) -MMD -MP -c -o $@ $<

$(BUILD)/sanitized/judge.a: $(LIBRARY_SOURCES:judge/%.c=$(BUILD)/sanitized/%.o)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%_test: tests/unit/%_test.c $(BUILD)/sanitized/judge.a | $(BUILD)/judge-launcher
	@mkdir -p $(BUILD)/sanitized/unit
	$(CC) $(SOURCE_FLAGS) $(CFLAGS) -O0 $(SANITIZE) $(LDFLAGS) \
		-MMD -MP -MF $(BUILD)/sanitized/unit/$*.d -o $@ $< $(BUILD)/sanitized/judge.a \
		$(LIBRARIES) -lcmocka

unit: $(UNIT_TESTS)
	@for test in $^; do $$test || exit; done

# `make unit-text` runs tests/unit/text_test.c alone.
unit-%: $(BUILD)/%_test
	@$<

-include $(wildcard $(BUILD)/*/*/*.d)

endif
