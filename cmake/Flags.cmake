# How the project's own code is compiled.

# Link-time optimization inlines PCG and the API's small functions. Objects keep their machine code
# too, so that any linker can use the static library.
set(MOSCHED_LTO "")
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT MOSCHED_SANITIZE)
  set(MOSCHED_LTO $<$<NOT:$<CONFIG:Debug>>:-flto=auto -ffat-lto-objects -fno-semantic-interposition>)
endif()

function(mosched_compile target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off # fused multiply-add would make results depend on the CPU
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wcast-qual
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings>
    $<$<BOOL:${MOSCHED_WERROR}>:-Werror>
    ${MOSCHED_LTO})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES) # in a project that chose none
    target_compile_options(${target} PRIVATE -O3)
  endif()
  if(MOSCHED_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${MOSCHED_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE -fsanitize=${MOSCHED_SANITIZE})
  endif()
endfunction()
