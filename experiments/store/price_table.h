/* prices.csv: a row for each node type of each market and, where users bid, for each of them. */
#ifndef MS_STORE_PRICE_TABLE_H
#define MS_STORE_PRICE_TABLE_H

#include "experiments/setup/experiment.h"
#include "experiments/store/folder.h"

/* Stages the file, if the experiment has any market. */
mosched_status ms_price_table_stage(const ms_folder *folder, const ms_experiment *experiment,
                                    mosched_error *error);

#endif
