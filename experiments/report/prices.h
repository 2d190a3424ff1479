/* A market's outcome, for people and for programs. */
#ifndef MS_REPORT_PRICES_H
#define MS_REPORT_PRICES_H

#include "experiments/setup/market.h"

void ms_prices_write(const ms_market *market, ms_text *out);
void ms_prices_write_json(const ms_market *market, ms_text *out);

#endif
