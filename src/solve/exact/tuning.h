/* The tuning constants of the exact search.
 *
 * None changes a complete count, or whether there is a solution. They do change the time, where a
 * limit on work stops, and in some cases which solution or proof comes first. A _PART is a divisor:
 * one part in so many. Work is in the meter's units. */
#ifndef GRIDFIT_SOLVE_EXACT_TUNING_H
#define GRIDFIT_SOLVE_EXACT_TUNING_H

/* ---- The model ---- */

/* Collision tables, each for one byte of the cells ahead. The least are read with no loop. If no
 * move spans more than 64 cells, they follow one another and cover every move, so the most must be
 * at least 8. */
#define GRIDFIT_COLLISION_LEAST_TABLES 4
#define GRIDFIT_COLLISION_TABLES 8

/* Cells ahead within which bytes are considered for a table. Each costs a look at every move, and a
 * collision further on is still found when the step is taken. */
#define GRIDFIT_COLLISION_REACH 4096

/* Work of drawing one word of a move. */
#define GRIDFIT_WORK_MOVE_WORD 8

/* ---- Proofs ---- */

/* Words of the bitset of areas that copies can add up to. Larger areas are judged by their common
 * divisor alone, which is quicker and proves less. */
#define GRIDFIT_TOTAL_WORDS 64

/* The most cells near a corner that are covered, and the most of the board that they may be. Larger
 * pockets prove more, but covering most of a board is as hard as the search. */
#define GRIDFIT_POCKET_CELLS 48
#define GRIDFIT_POCKET_BOARD_PART 3

/* Steps tried at one corner, and at all of them. A puzzle that has solutions pays these for
 * nothing. */
#define GRIDFIT_POCKET_WORK 100000
#define GRIDFIT_POCKET_TOTAL_WORK 4000000

/* ---- The search by copies, for sparse problems ---- */

/* The most copies that it takes on, as it has no memo; and the most if some box has so many cells,
 * which is about where the memo of the search by cells gives out too. */
#define GRIDFIT_SPARSE_FEW 4
#define GRIDFIT_SPARSE_COPIES 16
#define GRIDFIT_SPARSE_LARGE_BOX 2048

/* Spare cells for each copy. With fewer, the search by cells has few holes to try, and prunes
 * better. */
#define GRIDFIT_SPARSE_SPARE 16

/* Words of a board that are copied for one unit of work. */
#define GRIDFIT_SPARSE_WORDS_PER_WORK 8

/* ---- The search by cells ---- */

/* Boards of at most this many cells are small enough for tables that every job writes anew. A tag
 * of a cell and an orientation must also fit the 16 bits that a place in the memo has for it. */
#define GRIDFIT_SMALL_BOARD 4096

/* Work of a walk between looks at what the others need. More shares less often, and is slower to
 * stop. */
#define GRIDFIT_SEARCH_SLICE 4096

/* Work of a node of the one-word search; of a move in the endgame; and, in the general search, of
 * one word of moves or of a key. */
#define GRIDFIT_WORK_ONE_WORD_NODE 8
#define GRIDFIT_WORK_ENDGAME_MOVE 2
#define GRIDFIT_WORK_GENERAL_WORD 4

/* Jobs for each part or thread. They differ greatly in size, so it takes many to even the load;
 * each costs a replay of its steps. */
#define GRIDFIT_JOBS_EACH 256

/* Splitting stops at so many times the jobs wanted, and at so many in all, to bound memory. */
#define GRIDFIT_JOBS_OVERSHOOT 32
#define GRIDFIT_JOBS_MOST (1 << 20)

/* Rounds of splitting for parts, and as many again for threads. A run of forced moves adds no job,
 * and must not go on for ever. */
#define GRIDFIT_JOB_SPLITS 128

/* ---- The memo ---- */

/* The log of its first number of buckets: few, so that a quick puzzle has little to clear. */
#define GRIDFIT_MEMO_FIRST_BITS 8

/* Stores, in percent of its entries, after which it grows, and the log of by how much. Growing
 * stops every thread and moves every entry; a fuller memo forgets more. */
#define GRIDFIT_MEMO_LOAD_PERCENT 75
#define GRIDFIT_MEMO_GROWTH_BITS 2

/* The most words of a key. Longer ones cost much to hash and to hold, and seldom recur. */
#define GRIDFIT_MEMO_KEY_WORDS 64

/* Nodes below a one-word node that is stored. One with fewer would only push more useful ones out
 * of the memo and the cache. */
#define GRIDFIT_MEMO_LEAST_NODES 16

/* ---- The endgame ---- */

/* When only so few single pieces are left, the memo costs more than it saves. */
#define GRIDFIT_ENDGAME_PIECES 9

/* A batch ends with the state that brings it to this many moves. Longer loops are easier for the
 * processor to foresee; shorter ones keep the stacks in the cache. */
#define GRIDFIT_BATCH_MOVES 256

/* Moves that are listed without a look at whether there are any: wasted stores, against a branch
 * that cannot be foreseen. */
#define GRIDFIT_BATCH_STRIDE 4

/* The rows of the tail: fewer hold too little to be worth transposing. In thirds of its columns,
 * they stay well short of a square, since the first of them are partly taken. */
#define GRIDFIT_TAIL_LEAST_ROWS 4
#define GRIDFIT_TAIL_ROWS_THIRDS 2

#endif
