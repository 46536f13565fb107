/* A job is a state from which a depth-first search starts. See jobs.c. */
#ifndef GRIDFIT_TILE_COUNT_JOBS_H
#define GRIDFIT_TILE_COUNT_JOBS_H

#include "tile/count/cell_search.h"

/* A branch is a state, held as one step from an earlier branch. */
typedef struct gridfit_branch {
    int32_t parent; /* -1 for the empty board, which has no step */
    int32_t fixed;  /* how many of its first steps were fixed to break symmetry: up to 2 */
    gridfit_step step;
} gridfit_branch;

/* The branches from `first` up to `end` are the jobs, in the order of a single search. */
typedef struct gridfit_jobs {
    gridfit_openings openings;
    gridfit_branch *branches;
    size_t first, end, capacity;
    int32_t rounds; /* of splitting so far, which bound the depth of a job */
} gridfit_jobs;

/* What a job stands for, as sets of symmetries. A job with a ban has all images, and only the
 * identity keeps it. */
typedef struct gridfit_job_class {
    uint32_t images; /* one for each image of its fixed steps: their orbit */
    uint32_t keeps;  /* those that leave its fixed steps in place: their stabiliser */
} gridfit_job_class;

/* Lists the jobs of this call's part, for so many threads. `dfs` is scratch, and has the symmetry
 * of the pass. Whatever the outcome, the caller frees `branches`, which is scratch of the meter. */
gridfit_status gridfit_jobs_open(gridfit_jobs *jobs, gridfit_cell_dfs *dfs, uint32_t threads);

/* Gives a search the state, the rules and the tags of a job, which is numbered from 0. */
gridfit_job_class gridfit_jobs_load(const gridfit_jobs *jobs, size_t job, gridfit_cell_dfs *dfs);

#endif
