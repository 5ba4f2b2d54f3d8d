longbar_library(players PORTABLE
  SOURCES bot.cpp make_player.cpp opening.cpp outside_player.cpp player.cpp ranking.cpp score_forecast.cpp
    value/champion.cpp value/chances.cpp value/guessed_horizon.cpp value/inputs.cpp value/learnt_horizon.cpp
    value/model.cpp value/outlook.cpp value/search.cpp value/slip_toll.cpp value/speed_class.cpp value/stage.cpp
    value/window.cpp
    cnn/by_sight.cpp cnn/cnn_player.cpp
    linear/explain.cpp linear/features.cpp linear/kernels.cpp linear/linear_player.cpp linear/stack.cpp
    linear/weights.cpp
    marathon/marathon.cpp marathon/model.cpp marathon/view.cpp
  LINKS longbar_nes longbar_net longbar_draw hwy::hwy)

# AVX3_DL is AVX-512 with a count of bits for each lane. Vectors of unknown size (SVE, RVV) cannot be members of a
# struct, and SSSE3 is not worth its time to compile.
set_source_files_properties(linear/kernels.cpp marathon/view.cpp PROPERTIES COMPILE_DEFINITIONS
  "HWY_WANT_AVX3_DL;HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_source_files_properties(value/inputs.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# Highway marks its NEON functions "+crypto", and GCC inlines them only into a like caller. No such instruction is used.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(linear/features.cpp PROPERTIES COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
