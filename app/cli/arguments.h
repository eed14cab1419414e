#pragma once

#include "core/base/result.h"

#include <QByteArrayList>
#include <QHash>

#include <span>

namespace Podhatch {

struct Flag
{
    static std::span<const Flag> all();
    static const Flag *spelled(const QByteArray &spelling); // "--namespace" or "-n".

    QByteArrayView name;
    char letter;
    bool takesValue;
    bool isGlobal = false;
};

// A command line as kubectl reads one: flags before or after the command, -it for -i -t, -nNAME, -n=NAME.
// It works on bytes, because paths and a command's arguments need not be UTF-8.
class Arguments
{
public:
    static Result<Arguments> parse(const QByteArrayList &words);

    // Flags are named by their long form.
    bool has(const char *flag) const { return m_flags.contains(flag); }
    QString value(const char *flag) const { return QString::fromUtf8(m_flags.value(flag)); }
    // Fails if a flag was given that is neither global nor one of these.
    Result<Done> allowOnly(const QByteArrayList &flags) const;

    QByteArrayList words;       // The command and its operands.
    QByteArrayList afterDashes; // What follows "--".

private:
    QHash<QByteArray, QByteArray> m_flags;
};

Error usageError(const QString &message);

} // namespace Podhatch
