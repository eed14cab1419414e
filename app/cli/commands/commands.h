#pragma once

#include "app/cli/invocation/invocation.h"

namespace Podhatch {

// A command of podhatch-cli. Its own file declares it, and adds it to the program with one line:
//
//     const Subcommand::Entry doctorEntry(doctorCommand);
struct Subcommand
{
    struct Entry
    {
        explicit Entry(Subcommand (*declare)());
    };

    static const Subcommand *named(const QByteArray &name);

    Result<int> (*run)(Invocation &); // It returns the exit status.
    CommandSyntax syntax;
};

// The program's own flags, and its commands by name.
const ProgramSyntax &cliSyntax();

// Flags that several commands have.
Flag containerFlag();
Flag jsonOutputFlag();
Flag podRunningTimeoutFlag();

} // namespace Podhatch
