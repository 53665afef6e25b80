#include "config/template.h"

#include <string.h>

#include "base/buffer.h"

static const char *const NAMES[SLOT_COUNT] = {
    [SLOT_TOOL] = "{tool}",
    [SLOT_ROOT] = "{root}",
    [SLOT_RUNTIME] = "{runtime}",
    [SLOT_RUNTIME_ROOT] = "{runtime_root}",
    [SLOT_FOLDER] = "{folder}",
    [SLOT_ENTRY] = "{entry}",
    [SLOT_CLASS] = "{class}",
    [SLOT_SOURCES] = "{sources}",
    [SLOT_SUBFOLDERS] = "{subfolders}",
    [SLOT_FAST] = "{fast}",
    [SLOT_PREPARED] = "{prepared}",
    [SLOT_CACHE] = "{cache}",
    [SLOT_MEMORY_MIB] = "{memory_mib}",
    [SLOT_HEAP_MIB] = "{heap_mib}",
    [SLOT_STACK_KIB] = "{stack_kib}",
};

/* The slot that `text` starts with, or SLOT_COUNT. */
static Slot slot_at(const char *text)
{
    Slot slot = *text == '{' ? 0 : SLOT_COUNT;
    while (slot < SLOT_COUNT && !string_starts(text, NAMES[slot]))
        slot++;
    return slot;
}

void template_set(Arena *arena, Template *template, Slot slot, const char *value)
{
    template->slots[slot] = (Strings){0};
    if (value)
        strings_add(arena, &template->slots[slot], value);
}

static void expand_word(Arena *arena, const Template *template, const char *word, Strings *into)
{
    Slot whole = slot_at(word);
    if (whole < SLOT_COUNT && string_equal(word, NAMES[whole])) {
        strings_extend(arena, into, template->slots[whole]);
        return;
    }
    SCOPED_BUFFER(text);
    while (*word) {
        Slot slot = slot_at(word);
        if (slot == SLOT_COUNT) {
            buffer_add(&text, word++, 1);
            continue;
        }
        if (!template->slots[slot].count)
            return;
        buffer_add_text(&text, template->slots[slot].items[0]);
        word += strlen(NAMES[slot]);
    }
    strings_add(arena, into, buffer_copy(&text, arena));
}

Strings template_expand(Arena *arena, const Template *template, Strings words)
{
    Strings expanded = {0};
    for (size_t i = 0; i < words.count; i++)
        expand_word(arena, template, words.items[i], &expanded);
    return expanded;
}

const char *template_fault(Arena *arena, const char *text)
{
    for (const char *at = text; (at = strchr(at, '{')); at++) {
        size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_");
        if (length == 0 || at[length + 1] != '}' || slot_at(at) < SLOT_COUNT)
            continue;
        Strings names = {(const char **)NAMES, SLOT_COUNT};
        const char *word = arena_copy(arena, at, length + 2);
        return arena_printf(arena, "%s is not a placeholder%s", word,
                            strings_suggest(arena, names, word));
    }
    return NULL;
}
