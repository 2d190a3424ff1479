cmake_minimum_required(VERSION 3.21)

file(STRINGS include/mosched/version.h version_line REGEX "define MOSCHED_VERSION \"")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(mosched VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Multi-objective scheduling with energy, heat, reliability and money")

option(MOSCHED_INSTALL "Add the rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(MOSCHED_MPI "Let the command use MPI, if that is found" ${PROJECT_IS_TOP_LEVEL})
option(MOSCHED_TESTS "Build the tests; they need cmocka and Python" OFF)
option(MOSCHED_FUZZ "Build the fuzzers; they need Clang" OFF)
option(MOSCHED_WERROR "Treat compiler warnings as errors" OFF)
set(MOSCHED_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Flags.cmake)

# Every source file in these folders is part of the library.
set(library_folders core energy reliability workloads schedulers game
    experiments/setup experiments/store experiments/stats experiments/report experiments/campaign
    experiments/paper experiments/fit)
list(TRANSFORM library_folders APPEND "/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${patterns})
file(GLOB cli_sources CONFIGURE_DEPENDS experiments/cli/*.c)

set(web ${PROJECT_SOURCE_DIR}/experiments/report/page/web)
file(GLOB web_sources CONFIGURE_DEPENDS ${web}/*.html ${web}/*.css ${web}/*.js)
add_custom_command(OUTPUT page_assets.c DEPENDS ${web_sources} cmake/Embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${web} -DOUTPUT=page_assets.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

add_library(mosched_objects OBJECT ${library_sources} page_assets.c core/base/random.cpp)
set_target_properties(mosched_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
target_link_libraries(mosched_objects PRIVATE mosched_dependencies)
mosched_compile(mosched_objects)
mosched_optimize_together(mosched_objects library_code)

add_library(mosched_shared SHARED ${library_code})
add_library(mosched_static STATIC ${library_code})
set_target_properties(mosched_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library mosched_shared mosched_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME mosched LINKER_LANGUAGE CXX)
  add_dependencies(${library} mosched_objects_optimized)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:mosched_dependencies> INTERFACE m)
  mosched_compile(${library})
endforeach()
target_link_libraries(mosched_static INTERFACE ${MOSCHED_STATIC_FLAGS})

# The command holds the whole library and exports its API. It also answers to the shared library's
# name, so a plugin works the same whether or not it was linked to that, and wherever that is.
add_executable(mosched ${cli_sources} ${library_code})
add_dependencies(mosched mosched_objects_optimized)
set_target_properties(mosched PROPERTIES ENABLE_EXPORTS ON LINKER_LANGUAGE CXX)
target_link_options(mosched PRIVATE LINKER:-soname,libmosched.so.${PROJECT_VERSION_MAJOR})
# Else each worker process would look the libraries' functions up again, in the time of its first run.
target_link_options(mosched PRIVATE LINKER:-z,now)
target_link_libraries(mosched PRIVATE mosched_dependencies)
mosched_compile(mosched)
if(MOSCHED_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(MOSCHED_MPI AND MPI_C_FOUND)
  target_link_libraries(mosched PRIVATE MPI::MPI_C)
  target_compile_definitions(mosched PRIVATE MOSCHED_WITH_MPI)
else()
  message(STATUS "Building without MPI: under mpirun, each process will take a fixed shard")
endif()

# The same names, whether the project is fetched or installed.
set_target_properties(mosched_shared PROPERTIES EXPORT_NAME mosched)
set_target_properties(mosched_static PROPERTIES EXPORT_NAME static)
set_target_properties(mosched PROPERTIES EXPORT_NAME command)
add_library(mosched::mosched ALIAS mosched_shared)
add_library(mosched::static ALIAS mosched_static)
add_executable(mosched::command ALIAS mosched)

if(MOSCHED_INSTALL)
  include(cmake/Install.cmake)
endif()
if(MOSCHED_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(MOSCHED_FUZZ)
  target_compile_definitions(mosched_objects PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
  add_subdirectory(tests/fuzz)
endif()
