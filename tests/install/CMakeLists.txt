# A user's project: it finds an installed mosched, or fetches it from REPOSITORY.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(mosched GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(mosched)
  set(plugins ${mosched_SOURCE_DIR}/experiments/examples/plugins)
  set(examples ${mosched_SOURCE_DIR}/experiments/examples)
else()
  find_package(mosched REQUIRED)
  set(plugins ${SHARE}/plugins)
  set(examples ${SHARE}/examples)
endif()

add_library(example MODULE ${plugins}/example.c)
target_link_libraries(example PRIVATE mosched::mosched)
add_executable(embed_shared ${examples}/embed.c)
target_link_libraries(embed_shared PRIVATE mosched::mosched)
add_executable(embed_static ${examples}/embed.c)
target_link_libraries(embed_static PRIVATE mosched::static)

set(graph ${examples}/variant-calling.yaml)
add_custom_target(try
  COMMAND mosched::command run ${examples}/first.yaml --out first
  COMMAND mosched::command run ${graph} --plugin $<TARGET_FILE:example> --scheduler example,heft --out plugin
  COMMAND embed_shared ${graph} > shared.txt
  COMMAND embed_static ${graph} > static.txt
  DEPENDS example)
