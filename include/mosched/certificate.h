/* What a game-theoretic scheduler claims about a schedule. docs/games.md has each game's terms. */
#ifndef MOSCHED_CERTIFICATE_H
#define MOSCHED_CERTIFICATE_H

/* Values are only ever appended. */
typedef enum mosched_standing {
    MOSCHED_NO_GAME,    /* it is not the outcome of players who act alone */
    MOSCHED_UNSETTLED,  /* it is, but they were not shown to be at rest */
    MOSCHED_EQUILIBRIUM /* every deviation was weighed, and none gains more than rounding */
} mosched_standing;

typedef struct mosched_certificate {
    mosched_standing standing;
    /* The most that a player could win by deviating alone. Unless it is an equilibrium, this may be
     * only the most that was found. NaN if no deviation was tried. */
    double max_gain;
} mosched_certificate;

#endif
