#include "app/syntax/arguments.h"

#include "app/syntax/duration.h"
#include "app/syntax/leftoutflags.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <array>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr auto knownFlags = std::to_array<Flag>({
    {"kubeconfig", 0, true, Flag::Reach::BothPrograms},
    {"context", 0, true, Flag::Reach::BothPrograms},
    {"namespace", 'n', true, Flag::Reach::BothPrograms},
    {"proxy-profile", 0, true, Flag::Reach::BothPrograms},
    {"help", 'h', false, Flag::Reach::BothPrograms},
    {"version", 0, false, Flag::Reach::BothPrograms},
    {"as", 0, true, Flag::Reach::EveryCommand},
    {"as-group", 0, true, Flag::Reach::EveryCommand},
    {"as-uid", 0, true, Flag::Reach::EveryCommand},
    {"certificate-authority", 0, true, Flag::Reach::EveryCommand},
    {"insecure-skip-tls-verify", 0, false, Flag::Reach::EveryCommand},
    {"tls-server-name", 0, true, Flag::Reach::EveryCommand},
    {"disable-compression", 0, false, Flag::Reach::EveryCommand},
    {"request-timeout", 0, true, Flag::Reach::EveryCommand},
    {"warnings-as-errors", 0, false, Flag::Reach::EveryCommand},
    {"cache-dir", 0, true, Flag::Reach::EveryCommand},
    // For several commands
    {"output", 'o', true},
    {"selector", 'l', true},
    {"container", 'c', true},
    {"watch", 'w', false},
    {"pod-running-timeout", 0, true},
    // get
    {"all-namespaces", 'A', false},
    {"field-selector", 0, true},
    {"label-columns", 'L', true},
    {"show-labels", 0, false},
    {"show-kind", 0, false},
    {"show-managed-fields", 0, false},
    {"no-headers", 0, false},
    {"sort-by", 0, true},
    {"ignore-not-found", 0, false},
    {"watch-only", 0, false},
    {"output-watch-events", 0, false},
    {"template", 0, true},
    {"allow-missing-template-keys", 0, false},
    {"chunk-size", 0, true},
    {"raw", 0, true},
    // exec and port-forward
    {"stdin", 'i', false},
    {"tty", 't', false},
    {"quiet", 'q', false},
    {"address", 0, true},
    // logs
    {"follow", 'f', false},
    {"previous", 'p', false},
    {"tail", 0, true},
    {"since", 0, true},
    {"since-time", 0, true},
    {"timestamps", 0, false},
    {"all-containers", 0, false},
    {"all-pods", 0, false},
    {"prefix", 0, false},
    {"limit-bytes", 0, true},
    {"ignore-errors", 0, false},
    {"max-log-requests", 0, true},
    {"insecure-skip-tls-verify-backend", 0, false},
    // cp, sync and ls
    {"no-verify", 0, false},
    {"in-place", 0, false},
    {"debug-image", 0, true},
    {"retries", 0, true},
    {"no-preserve", 0, false},
    {"delete", 0, false},
    {"dry-run", 0, false},
    // proxy
    {"user", 0, true},
    {"password-stdin", 0, false},
    {"auth", 0, true},
    {"no-proxy", 0, true},
    {"ca-file", 0, true},
    {"inspection-ca-file", 0, true},
    {"plugin-password", 0, false},
    {"default", 0, false},
});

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
        return spelling.startsWith("--") ? each.name == spelling.mid(2).replace('_', '-')
                                         : each.letter && spelling == QByteArray("-") + each.letter;
    });
}

Error usageError(const QString &message)
{
    return {Error::Kind::Invalid, message, Tr::tr("See podhatch-cli --help.")};
}

Error unknownFormat(const QString &format, const QStringList &known)
{
    return usageError(
        Tr::tr("Unknown output format \"%1\"; this command has: %2.").arg(printable(format), known.join(", "_L1)));
}

Result<Arguments> Arguments::parse(const QByteArrayList &words)
{
    Arguments parsed;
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
    const Flag *flag = Flag::spelled(spelling);
    if (!flag) {
        return leftOutFlag(spelling, words.value(0))
            .value_or(usageError(Tr::tr("Unknown flag %1.").arg(printable(QString::fromUtf8(spelling)))));
    }

    const QByteArray name = flag->name.toByteArray();
    const QByteArray tail = word.mid(spelling.size());
    const bool hasEquals = tail.startsWith('=');
    QByteArray value = tail.mid(hasEquals ? 1 : 0);
    if (flag->takesValue && tail.isEmpty()) {
        if (rest.isEmpty())
            return usageError(Tr::tr("The flag %1 needs a value.").arg(QLatin1String(spelling)));
        value = rest.takeFirst();
    } else if (!flag->takesValue && hasEquals && QByteArrayList{"false", "f", "0"}.contains(value.toLower())) {
        m_flags.remove(name);
        m_switchedOff.insert(name);
        return Done();
    } else if (!flag->takesValue && hasEquals && !QByteArrayList{"true", "t", "1"}.contains(value.toLower())) {
        return usageError(Tr::tr("The flag %1 takes only true or false.").arg(QLatin1String(spelling)));
    } else if (!flag->takesValue && !hasEquals && !tail.isEmpty()) {
        rest.prepend('-' + tail);
    }
    m_switchedOff.remove(name);
    m_flags[name].spelling = spelling;
    m_flags[name].values.append(QString::fromUtf8(value));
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

Result<Done> Arguments::allowOnly(const QByteArrayList &flags) const
{
    for (auto given = m_flags.begin(); given != m_flags.end(); ++given) {
        if (!flags.contains(given.key()) && Flag::spelled(given->spelling)->reach == Flag::Reach::SomeCommands) {
            return leftOutFlag(given->spelling, words.value(0))
                .value_or(usageError(Tr::tr("This command has no flag --%1.").arg(QLatin1String(given.key()))));
        }
    }
    return Done();
}

} // namespace Podhatch
