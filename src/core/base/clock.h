/* The clock of the operating system. */
#ifndef GRIDFIT_CORE_BASE_CLOCK_H
#define GRIDFIT_CORE_BASE_CLOCK_H

/* Seconds from some fixed moment. */
double gridfit_clock(void);

#endif
