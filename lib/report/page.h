/* The style sheet and the script of the HTML report. */
#pragma once

extern const char page_style[];
extern const char page_script[];
