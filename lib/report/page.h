/* The style sheet and the script of the HTML report. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

extern const char page_style[];
extern const char page_script[];

#endif
