#include <dlfcn.h>
#include <md4c-html.h>
#include <string.h>

#include "base/strings.h"
#include "web/html.h"

#define SONAME "libmd4c-html.so.0"
#define FLAGS (MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS)

static void collect(const MD_CHAR *text, MD_SIZE size, void *buffer)
{
    buffer_add(buffer, text, size);
}

static bool is_harmless(const char *address)
{
    static const char *const SCHEMES[] = {"http://", "https://", "mailto:"};
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++)
        if (strncasecmp(address, SCHEMES[i], strlen(SCHEMES[i])) == 0)
            return true;
    return false;
}

/* md4c escapes each quote of the author's, so these can only be attributes that it wrote. */
static size_t unwanted_attribute(const char *at)
{
    static const char LINK[] = " href=\"", IMAGE[] = " src=\"";
    bool link = strncmp(at, LINK, strlen(LINK)) == 0;
    if (link ? is_harmless(at + strlen(LINK)) : strncmp(at, IMAGE, strlen(IMAGE)) != 0)
        return 0;
    size_t start = strlen(link ? LINK : IMAGE), length = start + strcspn(at + start, "\"");
    return length + (at[length] != '\0');
}

bool markdown_html(Arena *arena, const char *markdown, const char **html, Error *error)
{
    void *handle = dlopen(SONAME, RTLD_LAZY | RTLD_NODELETE);
    __typeof__(md_html) *convert = handle ? dlsym(handle, "md_html") : NULL;
    if (!convert)
        return fail_system(error, "%s; install md4c", dlerror());
    dlclose(handle);
    SCOPED_BUFFER(made);
    if (convert(markdown, (MD_SIZE)strlen(markdown), collect, &made, FLAGS, 0) != 0)
        return fail_system(error, "the statement could not be rendered");
    char *kept = arena_alloc(arena, made.size + 1);
    *html = kept;
    for (const char *at = buffer_text(&made); *at;) {
        size_t unwanted = *at == ' ' ? unwanted_attribute(at) : 0;
        if (!unwanted)
            *kept++ = *at++;
        at += unwanted;
    }
    return true;
}
