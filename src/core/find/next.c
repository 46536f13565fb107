#include "core/find/next.h"

/* The first legal position of one orientation after that of `pose`, in row order. */
static bool gridfit_poses_seek(gridfit_fit *fit, gridfit_bounds all, gridfit_pose *pose) {
    const gridfit_bounds parts[] = {{pose->row, pose->col + 1, pose->row + 1, all.right},
                                    {pose->row + (pose->col >= 0), 0, all.bottom, all.right}};
    for (size_t i = pose->col < 0; i < GRIDFIT_COUNT(parts); i++) {
        gridfit_cell position;
        fit->positions = gridfit_bounds_meet(parts[i], all);
        if (!gridfit_bounds_empty(fit->positions) && gridfit_fit_first(fit, &position)) {
            pose->row = position.row;
            pose->col = position.col;
            return true;
        }
    }
    return false;
}

bool gridfit_poses_next(const gridfit_poses *poses, const gridfit_board *board,
                        gridfit_meter *meter, gridfit_pose *pose) {
    const gridfit_bounds area =
        poses->zone ? gridfit_bounds_meet(poses->area, gridfit_zone_bounds(poses->zone))
                    : poses->area;
    for (; pose->orientation < GRIDFIT_ORIENTATIONS;
         pose->orientation++, pose->row = 0, pose->col = -1) {
        gridfit_fit fit;
        const bool open = (poses->distinct & GRIDFIT_ONLY(pose->orientation)) &&
                          gridfit_fit_open(&fit, board, poses->shape, pose->orientation, meter);
        while (open && gridfit_poses_seek(&fit, gridfit_positions_in(area, &fit.bits), pose)) {
            if (gridfit_zone_holds(poses->zone, poses->shape, *pose)) {
                return true;
            }
        }
    }
    return false;
}
