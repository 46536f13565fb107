/* Blokus on a bitboard of one size. */
#define GRIDFIT_BITBOARD BOARD
#define GRIDFIT_BITBOARD_ROWS SIDE
#define GRIDFIT_BITBOARD_COLS SIDE
#include <gridfit/bitboard.h>

static B(shape_list) B(pieces)[PIECES];

typedef struct B(game) {
    BOARD own[PLAYERS], taken;
    uint32_t used[PLAYERS];
} B(game);

SPECIALISED BOARD B(legal)(const B(room_table) * closed, const B(room_table) * corners,
                           const B(shape) * shape) {
    return B(and)(B(room_fit_map)(closed, shape), B(room_cover_map)(corners, shape));
}

static inline bool B(turn)(B(game) * game, int32_t player, rng *source, int64_t *digest) {
    const BOARD own = game->own[player];
    const gridfit_cell corner = start_of(SIDE, PLAYERS, player);
    B(room_table) closed;
    B(room)(B(or)(game->taken, B(grow)(own, 1, false)), &closed);
    B(room_table) corners;
    B(room)(game->used[player] ? B(grow)(own, 1, true) : B(cell)(corner.row, corner.col), &corners);
    moves legal = {0};
    for (int32_t piece = 0; piece < PIECES; piece++) {
        const int32_t turns = game->used[player] >> piece & 1 ? 0 : B(pieces)[piece].count;
        for (int32_t turn = 0; turn < turns; turn++) {
            legal.counts[piece][turn] =
                B(count)(B(legal)(&closed, &corners, &B(pieces)[piece].shapes[turn]));
            legal.total += legal.counts[piece][turn];
        }
    }
    if (legal.total == 0) {
        return false;
    }
    draw_move(&legal, source);
    const B(shape) *shape = &B(pieces)[legal.piece].shapes[legal.turn];
    const gridfit_cell at = B(nth)(B(legal)(&closed, &corners, shape), legal.index);
    const BOARD cells = B(at)(shape, at.row, at.col);
    game->own[player] = B(or)(own, cells);
    game->taken = B(or)(game->taken, cells);
    game->used[player] |= 1U << legal.piece;
    *digest = move_digest(*digest, &legal, at);
    return true;
}

static int64_t B(on_the_bitboard)(void *context) {
    (void)context;
    rng source = loops_source();
    int64_t digest = 0;
    for (int32_t i = 0; i < GAMES; i++) {
        B(game) game = {0};
        uint32_t playing = (1U << PLAYERS) - 1;
        for (int32_t player = 0; playing; player = (player + 1) % PLAYERS) {
            if (playing >> player & 1 && !B(turn)(&game, player, &source, &digest)) {
                playing ^= 1U << player;
            }
        }
    }
    return digest;
}

static int64_t B(by_hand)(void *context) {
    (void)context;
    return by_hand(SIDE, PLAYERS);
}

#undef B
#undef BOARD
#undef SIDE
#undef PLAYERS
