#pragma once

#include "app/syntax/syntax.h"

namespace Podhatch {

// What --help prints: about the command if there is one, and otherwise about the program.
QByteArray helpText(const ProgramSyntax &program, const CommandSyntax *command = nullptr);

// In the language of man(7).
QByteArray manPage(const ProgramSyntax &program);

} // namespace Podhatch
