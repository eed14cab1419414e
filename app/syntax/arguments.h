#pragma once

#include "app/syntax/syntax.h"
#include "core/base/result.h"

#include <QByteArrayList>
#include <QHash>
#include <QSet>
#include <QStringList>

#include <chrono>

namespace Podhatch {

// A command line as kubectl reads one: flags before or after the command, -it for -i -t, -nNAME, -n=NAME.
// It works on bytes, because paths and a command's arguments need not be UTF-8.
class Arguments
{
public:
    static Result<Arguments> parse(const ProgramSyntax &program, const QByteArrayList &words);

    const CommandSyntax *command() const { return m_program->command(words.value(0)); }

    // Flags are named by their long form.
    bool has(const char *flag) const { return m_flags.contains(flag); }
    bool isOff(const char *flag) const { return m_switchedOff.contains(flag); } // By --flag=false.
    QStringList values(const char *flag) const { return m_flags.value(flag).values; }
    QString value(const char *flag) const { return has(flag) ? values(flag).last() : QString(); }
    Result<std::chrono::milliseconds> duration(const char *flag, std::chrono::milliseconds otherwise = {}) const;
    QStringList choices(const char *flag) const; // Those that the command declares.
    int verbosity() const { return value("v").toInt(); }
    // Fails if a flag was given that is neither the program's nor the command's.
    Result<Done> checkFlags() const;

    QByteArrayList words;       // The command and its operands.
    QByteArrayList afterDashes; // What follows "--".

private:
    struct Given
    {
        QByteArray spelling;
        QStringList values;
    };

    Result<Done> takeFlag(QByteArrayList &rest);

    const ProgramSyntax *m_program = nullptr;
    QHash<QByteArray, Given> m_flags;
    QSet<QByteArray> m_switchedOff;
};

Error usageError(const QString &message);
Error unknownFormat(const QString &format, const QStringList &known);

} // namespace Podhatch
