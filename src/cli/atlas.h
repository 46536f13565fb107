/* Composing the sprites' own pixels into an atlas. */
#ifndef CLI_ATLAS_H
#define CLI_ATLAS_H

#include "image.h"
#include "report.h"

/* The pixels of one page. */
image atlas_compose(const report *answer, const sheet *page);

#endif
