/* Spells users' text and paths so that a CI service reads them as meant, and obeys none of them. */
#pragma once

#include <stdio.h>

#include "base/arena.h"

/* As escape_plain(), and breaks up "##[" and "##vso[", which runners obey anywhere in their log. */
void escape_log(FILE *out, const char *text);

/* As escape_plain(), but percent-encodes the ASCII characters in `special`. */
void escape_percent(FILE *out, const char *text, const char *special);

/* The path as a repository lists it: with no empty, "." or "NAME/.." step. NULL without memory. */
char *repository_path(struct arena *arena, const char *path);
