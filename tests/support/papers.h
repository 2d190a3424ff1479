/* Published examples. */
#ifndef TESTS_PAPERS_H
#define TESTS_PAPERS_H

static const char THREE_PROCESSORS[] =
    "network: {bandwidth: 1}\nnode_types: [{name: P1}, {name: P2}, {name: P3}]";

/* The ten-task graph of Topcuoglu, Hariri and Wu 2002. */
static const char HEFT_PAPER_GRAPH[] = "tasks:\n"
                                       "- {name: n1, times: {P1: 14, P2: 16, P3: 9}}\n"
                                       "- {name: n2, times: {P1: 13, P2: 19, P3: 18}}\n"
                                       "- {name: n3, times: {P1: 11, P2: 13, P3: 19}}\n"
                                       "- {name: n4, times: {P1: 13, P2: 8, P3: 17}}\n"
                                       "- {name: n5, times: {P1: 12, P2: 13, P3: 10}}\n"
                                       "- {name: n6, times: {P1: 13, P2: 16, P3: 9}}\n"
                                       "- {name: n7, times: {P1: 7, P2: 15, P3: 11}}\n"
                                       "- {name: n8, times: {P1: 5, P2: 11, P3: 14}}\n"
                                       "- {name: n9, times: {P1: 18, P2: 12, P3: 20}}\n"
                                       "- {name: n10, times: {P1: 21, P2: 7, P3: 16}}\n"
                                       "edges:\n"
                                       "- {from: n1, to: n2, bytes: 18}\n"
                                       "- {from: n1, to: n3, bytes: 12}\n"
                                       "- {from: n1, to: n4, bytes: 9}\n"
                                       "- {from: n1, to: n5, bytes: 11}\n"
                                       "- {from: n1, to: n6, bytes: 14}\n"
                                       "- {from: n2, to: n8, bytes: 19}\n"
                                       "- {from: n2, to: n9, bytes: 16}\n"
                                       "- {from: n3, to: n7, bytes: 23}\n"
                                       "- {from: n4, to: n8, bytes: 27}\n"
                                       "- {from: n4, to: n9, bytes: 23}\n"
                                       "- {from: n5, to: n9, bytes: 13}\n"
                                       "- {from: n6, to: n8, bytes: 15}\n"
                                       "- {from: n7, to: n10, bytes: 17}\n"
                                       "- {from: n8, to: n10, bytes: 11}\n"
                                       "- {from: n9, to: n10, bytes: 13}\n";

/* The ten-task graph of Arabnejad and Barbosa 2014. */
static const char PEFT_PAPER_GRAPH[] = "tasks:\n"
                                       "- {name: n1, times: {P1: 22, P2: 21, P3: 36}}\n"
                                       "- {name: n2, times: {P1: 22, P2: 18, P3: 18}}\n"
                                       "- {name: n3, times: {P1: 32, P2: 27, P3: 43}}\n"
                                       "- {name: n4, times: {P1: 7, P2: 10, P3: 4}}\n"
                                       "- {name: n5, times: {P1: 29, P2: 27, P3: 35}}\n"
                                       "- {name: n6, times: {P1: 26, P2: 17, P3: 24}}\n"
                                       "- {name: n7, times: {P1: 14, P2: 25, P3: 30}}\n"
                                       "- {name: n8, times: {P1: 29, P2: 23, P3: 36}}\n"
                                       "- {name: n9, times: {P1: 15, P2: 21, P3: 8}}\n"
                                       "- {name: n10, times: {P1: 13, P2: 16, P3: 33}}\n"
                                       "edges:\n"
                                       "- {from: n1, to: n2, bytes: 17}\n"
                                       "- {from: n1, to: n3, bytes: 31}\n"
                                       "- {from: n1, to: n4, bytes: 29}\n"
                                       "- {from: n1, to: n5, bytes: 13}\n"
                                       "- {from: n1, to: n6, bytes: 7}\n"
                                       "- {from: n2, to: n8, bytes: 3}\n"
                                       "- {from: n2, to: n9, bytes: 30}\n"
                                       "- {from: n3, to: n7, bytes: 16}\n"
                                       "- {from: n4, to: n8, bytes: 11}\n"
                                       "- {from: n4, to: n9, bytes: 7}\n"
                                       "- {from: n5, to: n9, bytes: 57}\n"
                                       "- {from: n6, to: n8, bytes: 5}\n"
                                       "- {from: n7, to: n10, bytes: 9}\n"
                                       "- {from: n8, to: n10, bytes: 42}\n"
                                       "- {from: n9, to: n10, bytes: 7}\n";

#endif
