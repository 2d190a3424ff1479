/* The players of nash-ga. Each is an objective, and owns the nodes and levels of some tasks. It
 * wants the smallest violation of the limits, and then the least of its objective. The players
 * share the plan's order, which none can change. */
#ifndef MS_OPTIMIZERS_PLAYERS_H
#define MS_OPTIMIZERS_PLAYERS_H

#include "game/optimizers/contest.h"

/* Who owns what. With the tasks by falling length of the longest path through them, the players
 * take shares in turn: makespan first, then the others in the order of the objectives. */
typedef struct ms_shares {
    double weights[MOSCHED_MAX_OBJECTIVES]; /* by objective; equal if all are 0 */
} ms_shares;

typedef struct ms_player {
    size_t objective;
    size_t first, count; /* its part of each array below */
    ms_score *scores;    /* of its population, as they were last measured */
} ms_player;

/* One thread's working memory. */
typedef struct ms_players {
    const ms_setting *setting;
    const size_t *places; /* by task: in that ranking */
    size_t population;
    ms_player players[MOSCHED_MAX_OBJECTIVES];
    uint32_t *positions;              /* in the plan */
    mosched_step *strategies, *brood; /* a row of all tasks for each member of a population */
    ms_score *brood_scores;
    /* Of the strategies in play, which the match's trial holds between replies. */
    ms_score score;
    mosched_metrics metrics;
} ms_players;

/* Borrows `places`. The arena has failed if memory ran out. */
ms_players ms_players_create(const ms_setting *setting, const size_t *places, size_t population,
                             ms_arena *arena);
/* Deals out the tasks of the match's scored trial. Every population starts as copies of it. */
void ms_players_seat(ms_players *players, const ms_match *match, const ms_shares *shares);

/* Breeds one generation of a player's strategies against the others' in the trial, and puts the
 * best there. Returns what the player won, as a share of its objective or else in violation. Every
 * strategy is scored, and with `submits` offered to the elite. */
double ms_players_breed(ms_players *players, size_t seat, bool submits, ms_match *match);
/* How many other strategies a player has. */
double ms_players_deviations(const ms_players *players, size_t seat);
/* The most that it could win by any of them; NaN if the match ends first. The trial stays as it is.
 */
double ms_players_try_all(ms_players *players, size_t seat, ms_match *match);
/* The same as a share, from one score to a better one. */
double ms_player_gain(size_t objective, const ms_score *from, const ms_score *to);

#endif
