BUILD ?= build
CFLAGS ?= -O2 -g
PACKAGES = libcjson expat zlib libzstd
WARNINGS = -Wall -Wextra -Wconversion -Wshadow
OUR_CFLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -ffp-contract=off -pthread -Ilib \
	$(WARNINGS) $(shell pkg-config --cflags $(PACKAGES))
OUR_LIBS = $(shell pkg-config --libs $(PACKAGES)) -lm -pthread

LIB_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard lib/*/*.c lib/*/*/*.c))
CLI_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard cli/*.c))

$(BUILD)/collide: $(CLI_OBJECTS) $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(OUR_LIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(OUR_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(LIB_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)
