BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES = libseccomp sqlite3 inih jansson libsodium libarchive

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
ALL_CFLAGS = -std=gnu17 -D_GNU_SOURCE -pthread -iquote judge $(WARNINGS) \
	$(shell pkg-config --cflags $(PACKAGES)) $(CPPFLAGS) $(CFLAGS)
LIBRARIES = $(shell pkg-config --libs $(PACKAGES)) -lm

SOURCES = $(filter-out judge/sandbox/launcher.c,$(wildcard judge/*/*.c))
OBJECTS = $(SOURCES:judge/%.c=$(BUILD)/objects/%.o)

all: $(BUILD)/judge $(BUILD)/judge-launcher

$(BUILD)/judge: $(OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/judge-launcher: $(BUILD)/objects/sandbox/launcher.o
	$(CC) $(LDFLAGS) -Wl,-z,now -o $@ $^

$(BUILD)/objects/%.o: judge/%.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MD -MP -c -o $@ $<

-include $(wildcard $(BUILD)/objects/*/*.d)
