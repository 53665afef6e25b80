/* On three lines: words survive quoting, names have a total order, and paths stay inside. */
#include "base/path.h"
#include "fuzz.h"

static void require_split_survives_quoting(Arena *arena, const char *text)
{
    Strings words, again;
    if (!strings_split(arena, text, &words)) {
        require(strpbrk(text, "'\""));
        return;
    }
    SCOPED_BUFFER(quoted);
    for (size_t i = 0; i < words.count; i++)
        buffer_printf(&quoted, "'%s' ", string_replace(arena, words.items[i], "'", "'\"'\"'"));
    require(strings_split(arena, buffer_text(&quoted), &again) && again.count == words.count);
    for (size_t i = 0; i < words.count; i++)
        require(string_equal(words.items[i], again.items[i]));
}

static void require_total_order(const char *a, const char *b, const char *c)
{
    require((string_natural_order(a, b) == 0) == string_equal(a, b));
    require((string_natural_order(a, b) < 0) == (string_natural_order(b, a) > 0));
    if (string_natural_order(a, b) < 0 && string_natural_order(b, c) < 0)
        require(string_natural_order(a, c) < 0);
}

static void fuzz_one(Arena *arena, Bytes input)
{
    const char *a = string_of(arena, take_until(&input, '\n'));
    const char *b = string_of(arena, take_until(&input, '\n'));
    const char *c = string_of(arena, take_until(&input, '\n'));
    require_split_survives_quoting(arena, a);
    require_total_order(a, b, c);
    require(string_equal(string_replace(arena, a, b, b), a));

    Strings names = {(const char *[]){a, b, NULL}, 2};
    require(!*a || *strings_suggest(arena, names, a));

    const char *framed = arena_printf(arena, "/%s/", a);
    bool leaves = strstr(framed, "//") || strstr(framed, "/./") || strstr(framed, "/../");
    require(path_stays_inside(a) == !leaves);
}
