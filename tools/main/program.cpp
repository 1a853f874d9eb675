#include "tools/main/main.h"

int main(int count, char** arguments) { return conatus_main(count, arguments); }
