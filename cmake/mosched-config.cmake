# find_package(mosched) gives mosched::mosched, the shared library; mosched::static; and
# mosched::command.
include(${CMAKE_CURRENT_LIST_DIR}/mosched-targets.cmake)
