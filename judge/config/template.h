/* The {placeholders} in a language's commands and paths. */
#pragma once

#include "base/strings.h"

typedef enum {
    SLOT_TOOL,
    SLOT_ROOT,
    SLOT_RUNTIME,
    SLOT_RUNTIME_ROOT,
    SLOT_FOLDER,
    SLOT_ENTRY,
    SLOT_CLASS,
    SLOT_SOURCES,
    SLOT_SUBFOLDERS,
    SLOT_FAST,
    SLOT_PREPARED,
    SLOT_CACHE,
    SLOT_MEMORY_MIB,
    SLOT_HEAP_MIB,
    SLOT_STACK_KIB,
    SLOT_COUNT,
} Slot;

/* A slot that is a whole word gives any number of words; inside a word, it gives its first. */
typedef struct {
    Strings slots[SLOT_COUNT];
} Template;

/* `value` may be NULL for none. */
void template_set(Arena *arena, Template *template, Slot slot, const char *value);
/* Values are put in once and never looked into. A word with an empty slot is left out. */
Strings template_expand(Arena *arena, const Template *template, Strings words);
/* The first {word} in `text` that is no placeholder, with the nearest that is; or NULL. */
const char *template_fault(Arena *arena, const char *text);
