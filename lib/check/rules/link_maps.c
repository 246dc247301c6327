#include "check/rules/link_maps.h"

#include <stdlib.h>

struct link_maps {
    const char *folder;
    struct load_options how;
};

struct link_maps *link_maps_new(const char *folder, struct load_options how)
{
    struct link_maps *maps = malloc(sizeof *maps);
    if (maps) {
        *maps = (struct link_maps){.folder = folder, .how = how};
    }
    return maps;
}

void link_maps_free(struct link_maps *maps)
{
    free(maps);
}
