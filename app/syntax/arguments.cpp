#include "app/syntax/arguments.h"

#include "app/syntax/duration.h"
#include "app/syntax/leftoutflags.h"
#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int highestLevel = 10;

std::optional<int> levelIn(const QByteArray &text)
{
    bool isNumber = false;
    const int level = text.toInt(&isNumber);
    return isNumber && level >= 0 ? std::optional(level) : std::nullopt;
}

// The functions below read what a flag takes. `tail` is what follows the flag in its own word.

Result<QByteArray> takeValue(const QByteArray &spelling, const QByteArray &tail, QByteArrayList &rest)
{
    if (!tail.isEmpty())
        return tail.mid(tail.startsWith('=') ? 1 : 0);
    if (rest.isEmpty())
        return usageError(Tr::tr("The flag %1 needs a value.").arg(QLatin1String(spelling)));
    return rest.takeFirst();
}

Result<QByteArray> takeSwitch(const QByteArray &spelling, const QByteArray &tail, QByteArrayList &rest)
{
    if (QByteArrayList{"=false", "=f", "=0"}.contains(tail.toLower()))
        return "false"_ba;
    if (tail.startsWith('=') && !QByteArrayList{"=true", "=t", "=1"}.contains(tail.toLower()))
        return usageError(Tr::tr("The flag %1 takes only true or false.").arg(QLatin1String(spelling)));
    if (!tail.isEmpty() && !tail.startsWith('='))
        rest.prepend('-' + tail);
    return "true"_ba;
}

// The next word is a level only if it is a small number, so the port in "port-forward web -v 8080" stays an operand.
Result<QByteArray> takeLevel(const QByteArray &spelling, const QByteArray &tail, QByteArrayList &rest)
{
    if (const QByteArray joined = tail.mid(tail.startsWith('=') ? 1 : 0); levelIn(joined))
        return joined;
    if (tail.startsWith('='))
        return usageError(Tr::tr("The flag %1 takes a level, such as 6.").arg(QLatin1String(spelling)));
    if (!tail.isEmpty())
        rest.prepend('-' + tail);
    else if (const std::optional<int> next = levelIn(rest.value(0)); next && *next <= highestLevel)
        return rest.takeFirst();
    return QByteArray::number(Log::requestsLevel);
}

Result<QByteArray> takeFor(const Flag &flag, const QByteArray &spelling, const QByteArray &tail, QByteArrayList &rest)
{
    if (flag.takes == Flag::Takes::Value)
        return takeValue(spelling, tail, rest);
    if (flag.takes == Flag::Takes::OptionalLevel)
        return takeLevel(spelling, tail, rest);
    if (flag.takes == Flag::Takes::OptionalWord && tail.startsWith('='))
        return tail.mid(1);
    return takeSwitch(spelling, tail, rest);
}

// Commands give one spelling different meanings, so a flag that comes first must know which of them follows.
const CommandSyntax *commandAhead(const ProgramSyntax &program, const QByteArray &spelling, const QByteArrayList &rest)
{
    bool isValue = false; // Of another flag, such as a namespace that is called like a command.
    for (const QByteArray &word : rest.mid(0, rest.indexOf("--"))) {
        if (std::exchange(isValue, false))
            continue;
        if (const CommandSyntax *command = program.command(word); command && program.flag(spelling, command))
            return command;
        const Flag *other = word.startsWith('-') ? program.anyFlag(word, nullptr) : nullptr;
        isValue = other && other->takes == Flag::Takes::Value;
    }
    return nullptr;
}

} // namespace

Error usageError(const QString &message)
{
    return {Error::Kind::Invalid, message, Tr::tr("See %1 --help.").arg(QCoreApplication::applicationName())};
}

Error unknownFormat(const QString &format, const QStringList &known)
{
    return usageError(
        Tr::tr("Unknown output format \"%1\"; this command has: %2.").arg(printable(format), known.join(", "_L1)));
}

Result<Arguments> Arguments::parse(const ProgramSyntax &program, const QByteArrayList &words)
{
    Arguments parsed;
    parsed.m_program = &program;
    QByteArrayList rest = words;
    while (!rest.isEmpty() && rest.first() != "--") {
        if (rest.first().size() < 2 || !rest.first().startsWith('-'))
            parsed.words.append(rest.takeFirst());
        else if (const Result<Done> taken = parsed.takeFlag(rest); !taken)
            return taken.error();
    }
    parsed.afterDashes = rest.mid(1);
    return parsed;
}

Result<Done> Arguments::takeFlag(QByteArrayList &rest)
{
    const QByteArray word = rest.takeFirst();
    const QByteArray spelling = word.startsWith("--") ? word.split('=').first() : word.left(2);
    const Flag *flag =
        m_program->anyFlag(spelling, words.isEmpty() ? commandAhead(*m_program, spelling, rest) : command());
    if (!flag) {
        return leftOutFlag(spelling, words.value(0))
            .value_or(usageError(Tr::tr("Unknown flag %1.").arg(printable(QString::fromUtf8(spelling)))));
    }

    const Result<QByteArray> value = takeFor(*flag, spelling, word.mid(spelling.size()), rest);
    if (!value)
        return value.error();
    if (flag->takes == Flag::Takes::Nothing && *value == "false") {
        m_flags.remove(flag->name);
        m_switchedOff.insert(flag->name);
        return Done();
    }
    m_switchedOff.remove(flag->name);
    m_flags[flag->name].spelling = spelling;
    m_flags[flag->name].values.append(QString::fromUtf8(*value));
    return Done();
}

Result<std::chrono::milliseconds> Arguments::duration(const char *flag, std::chrono::milliseconds otherwise) const
{
    if (!has(flag))
        return otherwise;
    // Of kubectl's flags, this one alone also takes seconds without a unit.
    const bool isSeconds = QByteArrayView(flag) == "request-timeout" && value(flag).toUInt() > 0;
    if (const auto parsed = parseDuration(isSeconds ? QString(value(flag) + u's') : value(flag)))
        return *parsed;
    return usageError(Tr::tr("--%1 takes a time such as 30s, 5m or 1h30m.").arg(QLatin1String(flag)));
}

QStringList Arguments::choices(const char *flag) const
{
    const Flag *declared = m_program->flag("--"_ba + flag, command());
    return declared ? declared->choices : QStringList();
}

Result<Done> Arguments::checkFlags() const
{
    for (auto given = m_flags.begin(); given != m_flags.end(); ++given) {
        if (!m_program->flag("--" + given.key(), command())) {
            return leftOutFlag(given->spelling, words.value(0))
                .value_or(usageError(Tr::tr("This command has no flag --%1.").arg(QLatin1String(given.key()))));
        }
    }
    return Done();
}

} // namespace Podhatch
