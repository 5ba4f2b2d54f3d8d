# GoogleTest and RapidCheck, for a build that cannot link to this machine's.
set(google ${LONGBAR_SOURCES}/googletest)
add_library(googletest STATIC
  ${google}/googletest/src/gtest-all.cc ${google}/googlemock/src/gmock-all.cc ${google}/googlemock/src/gmock_main.cc)
target_include_directories(googletest PRIVATE ${google}/googletest ${google}/googlemock)
target_include_directories(googletest SYSTEM PUBLIC ${google}/googletest/include ${google}/googlemock/include)
target_compile_options(googletest PRIVATE -w)
add_library(GTest::gmock ALIAS googletest)
add_library(GTest::gtest_main ALIAS googletest)

set(rapid ${LONGBAR_SOURCES}/rapidcheck)
file(GLOB_RECURSE sources ${rapid}/src/*.cpp)
add_library(rapidcheck STATIC ${sources})
target_include_directories(rapidcheck SYSTEM PUBLIC ${rapid}/include ${rapid}/extras/gtest/include)
target_compile_options(rapidcheck PRIVATE -w)
