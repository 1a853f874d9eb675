# The parts of ICU that conatus uses: encodings, case and regular expressions.
set(icu ${SOURCES}/icu/source)
archive(icuuc icu/source/common *.cpp)
archive(icui18n icu/source/i18n regex*.cpp rematch.cpp repattrn.cpp ucln_in.cpp)
foreach(part common i18n)
  headers(icu/source/${part}/unicode unicode)
endforeach()
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
target_compile_definitions(icui18n PRIVATE U_I18N_IMPLEMENTATION)
foreach(target icuuc icui18n)
  target_include_directories(${target} PRIVATE ${icu}/common ${icu}/i18n)
  target_compile_definitions(${target} PRIVATE U_STATIC_IMPLEMENTATION UCONFIG_NO_FILE_IO=1
                             U_ENABLE_DYLOAD=0)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 17)
endforeach()

# All of its data is 31 MB. These are the names and properties of characters, and the encodings.
set(wanted "^(cnvalias|unames|uemoji|ulayout)[.]icu$|^brkitr/(char[.]brk|root[.]res)$")
if(EMSCRIPTEN)
  # A page must be small: only Windows' own code pages, GBK and Shift JIS.
  string(APPEND wanted "|^(ibm-(534[6-9]|535[0-4]|944[789])_|ibm-943_P15A|windows-936)")
else()
  string(APPEND wanted "|[.]cnv$")
endif()

find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(GENCCODE genccode PATHS /usr/sbin REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB whole ${icu}/data/in/icudt*l.dat)
cmake_path(GET whole STEM stem)
execute_process(COMMAND ${ICUPKG} --list ${whole} OUTPUT_VARIABLE items COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" items "${items}")
list(FILTER items EXCLUDE REGEX "${wanted}")
list(JOIN items "\n" items)
file(CONFIGURE OUTPUT unwanted.txt CONTENT "@items@" @ONLY)
string(REGEX REPLACE "l$" "" symbol ${stem})
add_custom_command(OUTPUT ${stem}_dat.c DEPENDS ${PROJECT_BINARY_DIR}/unwanted.txt
                   COMMAND ${ICUPKG} --ignore-deps --remove unwanted.txt ${whole} ${stem}.dat
                   COMMAND ${GENCCODE} --quiet --filename ${stem}_dat ${stem}.dat)
add_library(icudata STATIC ${stem}_dat.c)
target_include_directories(icudata PRIVATE ${icu}/common)
# genccode names the table after its file, which has a letter for the byte order.
target_compile_definitions(icudata PRIVATE U_STATIC_IMPLEMENTATION ${stem}_dat=${symbol}_dat)
install(TARGETS icudata)
