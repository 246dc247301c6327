#include "help.h"

#include <string.h>

static const char examples[] =
    "  collide polyrect '100,100 400,100 500,300 200,300' 90,90,30,30 && echo hit\n"
    "  collide test -r overlaps circle:40,40,8 'cave.tmx#layer=Walls'\n"
    "  collide list --summary cave.tmx\n"
    "  collide check levels/\n";

static const char shapes[] =
    "A SHAPE is one of:\n"
    "  point:x,y  line:x1,y1,x2,y2  polyline:x,y,...  polygon:x,y,...  rect:x,y,w,h\n"
    "  circle:x,y,r  capsule:x1,y1,x2,y2,r  ellipse:x,y,rx,ry\n"
    "  JSON, GeoJSON or WKT, such as 'POINT (1 2)'\n"
    "  FILE, FILE#SELECTOR, or - for standard input: its items, as one union\n";

static const char maps[] =
    "A MAP is a Tiled map or world, an LDtk project, a Godot scene, GeoJSON, a scene\n"
    "of shapes in JSON, WKT or CSV, or a folder of them; MAP#SELECTOR takes a part.\n";

static const char selectors[] =
    "A SELECTOR is like layer=Ground|Lava,prop.solid=true; see 'collide list --help'.\n";

static void write_option(FILE *out, const struct command *command, enum option_id id)
{
    const struct option_spec *spec = &option_specs[id];
    int width = spec->letter ? fprintf(out, "  -%c, ", spec->letter) : fprintf(out, "      ");
    width += fprintf(out, "--%s %s", spec->name, spec->value_name ? spec->value_name : "");
    fprintf(out, "%*s ", width < 27 ? 27 - width : 0, "");
    if (!command || spec->value != VALUE_FORMAT) {
        fprintf(out, "%s\n", option_help(command, id));
        return;
    }
    for (uint32_t rest = command->formats; rest; rest &= rest - 1) {
        fprintf(out, "%s%s%s", format_names[__builtin_ctz(rest)],
                rest == command->formats && !command->picks_format ? " (default)" : "",
                rest & (rest - 1) ? ", " : "\n");
    }
}

static void write_options(FILE *out, const struct command *command, uint64_t options)
{
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (options & OPTION_BIT(id)) {
            write_option(out, command, id);
        }
    }
}

static void write_overview(FILE *out)
{
    fprintf(out, "Examples:\n%s\nUsage: collide COMMAND [OPTION...] OPERAND...\n", examples);
    fputs("Says, exactly, whether 2D shapes collide.\n\nCommands:\n", out);
    for (size_t i = 0; i < command_count; i++) {
        const struct command *command = commands[i];
        fprintf(out, "  %s %-*s %s\n", command->name, 26 - (int)strlen(command->name),
                command->operands, command->summary);
    }
    fputs("\nOptions of every command:\n", out);
    write_options(out, NULL, OPTIONS_OF_PROGRAM);
    fprintf(out, "\n%s\n", shapes);
    fputs("Exit status: 0 for yes, 1 for no, 2 for any error.\n"
          "See 'collide COMMAND --help' and 'man collide'.\n",
          out);
}

void help_write(FILE *out, const struct command *command)
{
    if (!command) {
        write_overview(out);
        return;
    }
    fprintf(out, "Examples:\n%s\nUsage: collide %s [OPTION...] %s\n\nOptions:\n", command->examples,
            command->name, command->operands);
    write_options(out, command,
                  (command->options | OPTIONS_EVERYWHERE) &
                      ~(command->unlisted | OPTIONS_OF_PROGRAM));
    bool takes_shapes = strstr(command->operands, "SHAPE") != NULL;
    bool takes_maps = (command->options & OPTION_BIT(OPTION_SELECT)) != 0;
    if (takes_shapes || takes_maps) {
        fprintf(out, "\n%s%s%s", takes_shapes ? shapes : "", takes_maps ? maps : "",
                takes_maps && command != &list_command ? selectors : "");
    }
    fprintf(out, "\n%s", command->details);
}
