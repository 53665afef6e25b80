#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool library_load(const char *soname, const LibraryFunction *functions, size_t count,
                  const char *remedy, Error *error)
{
    void *handle = dlopen(soname, RTLD_LAZY | RTLD_NODELETE);
    bool loaded = handle != NULL;
    for (size_t i = 0; loaded && i < count; i++) {
        void *address = dlsym(handle, functions[i].name);
        memcpy(functions[i].pointer, (const void *)&address, sizeof address);
        loaded = address != NULL;
    }
    if (!loaded)
        error_set(error, ERROR_SYSTEM, "%s; %s", dlerror(), remedy);
    if (handle)
        dlclose(handle);
    return loaded;
}
