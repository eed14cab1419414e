#include "app/cli/arguments.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <array>

namespace Podhatch {

namespace {

constexpr std::array<Flag, 32> knownFlags{{
    {"kubeconfig", 0, true, true},   {"context", 0, true, true},
    {"namespace", 'n', true, true},  {"proxy-profile", 0, true, true},
    {"help", 'h', false, true},      {"version", 0, false, true},
    {"output", 'o', true},           {"all-namespaces", 'A', false},
    {"selector", 'l', true},         {"container", 'c', true},
    {"stdin", 'i', false},           {"tty", 't', false},
    {"no-verify", 0, false},         {"user", 0, true},
    {"password-stdin", 0, false},    {"auth", 0, true},
    {"no-proxy", 0, true},           {"ca-file", 0, true},
    {"inspection-ca-file", 0, true}, {"plugin-password", 0, false},
    {"default", 0, false},           {"debug-image", 0, true},
    {"in-place", 0, false},          {"delete", 0, false},
    {"dry-run", 0, false},           {"watch", 0, false},
    {"follow", 'f', false},          {"tail", 0, true},
    {"previous", 'p', false},        {"since", 0, true},
    {"timestamps", 0, false},        {"all-containers", 0, false},
}};

template<typename Matches>
const Flag *findFlag(Matches matches)
{
    const auto *const found = std::find_if(knownFlags.begin(), knownFlags.end(), matches);
    return found == knownFlags.end() ? nullptr : found;
}

} // namespace

std::span<const Flag> Flag::all()
{
    return knownFlags;
}

const Flag *Flag::spelled(const QByteArray &spelling)
{
    return findFlag([&spelling](const Flag &each) {
        return spelling.startsWith("--") ? each.name == spelling.mid(2)
                                         : each.letter && spelling == QByteArray("-") + each.letter;
    });
}

Error usageError(const QString &message)
{
    return {Error::Kind::Invalid, message, Tr::tr("See podhatch-cli --help.")};
}

Result<Arguments> Arguments::parse(const QByteArrayList &words)
{
    Arguments parsed;
    QByteArrayList rest = words;
    while (!rest.isEmpty()) {
        const QByteArray word = rest.takeFirst();
        if (word == "--") {
            parsed.afterDashes = rest;
            break;
        }
        if (word.size() < 2 || !word.startsWith('-')) {
            parsed.words.append(word);
            continue;
        }

        const bool isLong = word.startsWith("--");
        const QByteArray spelling =
            isLong ? word.left(word.indexOf('=') < 0 ? word.size() : word.indexOf('=')) : word.left(2);
        const Flag *flag = Flag::spelled(spelling);
        if (!flag)
            return usageError(Tr::tr("Unknown flag %1.").arg(printable(QString::fromUtf8(spelling))));

        const QByteArray tail = word.mid(spelling.size());
        const bool hasEquals = tail.startsWith('=');
        QByteArray value = tail.mid(hasEquals ? 1 : 0);
        if (flag->takesValue && tail.isEmpty()) {
            if (rest.isEmpty())
                return usageError(Tr::tr("The flag %1 needs a value.").arg(QLatin1String(spelling)));
            value = rest.takeFirst();
        } else if (!flag->takesValue && hasEquals && value != "true" && value != "false") {
            return usageError(Tr::tr("The flag %1 takes only true or false.").arg(QLatin1String(spelling)));
        } else if (!flag->takesValue && !hasEquals && !tail.isEmpty()) {
            rest.prepend('-' + tail);
        }

        if (!flag->takesValue && hasEquals && value == "false")
            parsed.m_flags.remove(flag->name.toByteArray());
        else
            parsed.m_flags.insert(flag->name.toByteArray(), value);
    }
    return parsed;
}

Result<Done> Arguments::allowOnly(const QByteArrayList &flags) const
{
    for (auto given = m_flags.keyBegin(); given != m_flags.keyEnd(); ++given) {
        if (!flags.contains(*given)
            && !findFlag([&given](const Flag &each) { return each.isGlobal && each.name == *given; }))
            return usageError(Tr::tr("This command has no flag --%1.").arg(QLatin1String(*given)));
    }
    return Done();
}

} // namespace Podhatch
