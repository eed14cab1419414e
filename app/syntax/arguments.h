#pragma once

#include "core/base/result.h"

#include <QByteArrayList>
#include <QHash>
#include <QSet>
#include <QStringList>

#include <chrono>
#include <span>

namespace Podhatch {

struct Flag
{
    enum class Reach { SomeCommands, EveryCommand, BothPrograms };

    static std::span<const Flag> all();
    static const Flag *spelled(const QByteArray &spelling); // "--namespace" or "-n".

    QByteArrayView name;
    char letter;
    bool takesValue;
    Reach reach = Reach::SomeCommands;
};

// A command line as kubectl reads one: flags before or after the command, -it for -i -t, -nNAME, -n=NAME.
// It works on bytes, because paths and a command's arguments need not be UTF-8.
class Arguments
{
public:
    static Result<Arguments> parse(const QByteArrayList &words);

    // Flags are named by their long form.
    bool has(const char *flag) const { return m_flags.contains(flag); }
    bool isOff(const char *flag) const { return m_switchedOff.contains(flag); } // By --flag=false.
    QStringList values(const char *flag) const { return m_flags.value(flag).values; }
    QString value(const char *flag) const { return has(flag) ? values(flag).last() : QString(); }
    Result<std::chrono::milliseconds> duration(const char *flag, std::chrono::milliseconds otherwise = {}) const;
    // Fails if a flag was given that is neither global nor one of these.
    Result<Done> allowOnly(const QByteArrayList &flags) const;

    QByteArrayList words;       // The command and its operands.
    QByteArrayList afterDashes; // What follows "--".

private:
    struct Given
    {
        QByteArray spelling;
        QStringList values;
    };

    Result<Done> takeFlag(QByteArrayList &rest);

    QHash<QByteArray, Given> m_flags;
    QSet<QByteArray> m_switchedOff;
};

Error usageError(const QString &message);
Error unknownFormat(const QString &format, const QStringList &known);

} // namespace Podhatch
