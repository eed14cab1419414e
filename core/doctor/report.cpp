#include "core/doctor/report.h"

#include "core/base/tr.h"

#include <QJsonArray>

#include <array>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The ids and verdict names are part of `doctor -o json`, and must not change.
struct StepNames
{
    const char *id;
    const char *title;
};

constexpr std::array<StepNames, 12> steps{{
    {"route", QT_TRANSLATE_NOOP("Podhatch", "Route")},
    {"dns", QT_TRANSLATE_NOOP("Podhatch", "DNS")},
    {"tcp", QT_TRANSLATE_NOOP("Podhatch", "TCP")},
    {"proxy-tls", QT_TRANSLATE_NOOP("Podhatch", "Proxy TLS")},
    {"proxy-login", QT_TRANSLATE_NOOP("Podhatch", "Proxy login")},
    {"tunnel", QT_TRANSLATE_NOOP("Podhatch", "Tunnel")},
    {"server-tls", QT_TRANSLATE_NOOP("Podhatch", "Server TLS")},
    {"credentials", QT_TRANSLATE_NOOP("Podhatch", "Credentials")},
    {"identity", QT_TRANSLATE_NOOP("Podhatch", "Identity")},
    {"list", QT_TRANSLATE_NOOP("Podhatch", "List pods")},
    {"exec", QT_TRANSLATE_NOOP("Podhatch", "Exec permission")},
    {"websocket", QT_TRANSLATE_NOOP("Podhatch", "WebSocket")},
}};

QString nameOf(Hop::Verdict verdict)
{
    constexpr std::array names{"pending", "ok", "warning", "failed", "skipped"};
    return QString::fromLatin1(names.at(size_t(verdict)));
}

double milliseconds(const Hop &hop)
{
    return double(hop.time.count()) / 1000;
}

} // namespace

QString Report::title(Hop::Step step)
{
    return Tr::tr(steps.at(size_t(step)).title);
}

QString Report::formatTime(const Hop &hop)
{
    if (hop.verdict == Hop::Verdict::Pending || hop.verdict == Hop::Verdict::Skipped)
        return {};
    return Tr::tr("%1 ms").arg(milliseconds(hop), 0, 'f', milliseconds(hop) < 10 ? 1 : 0);
}

const Hop *Report::firstFailure() const
{
    const auto found =
        std::find_if(hops.cbegin(), hops.cend(), [](const Hop &hop) { return hop.verdict == Hop::Verdict::Failed; });
    return found == hops.cend() ? nullptr : &*found;
}

QString Report::toText() const
{
    QString text = Tr::tr("Podhatch %1 connection report\nContext: %2\nServer:  %3\nRoute:   %4\n\n")
                       .arg(QLatin1String(PODHATCH_VERSION), context, server, route);
    for (const Hop &hop : hops) {
        const QString lead = nameOf(hop.verdict).leftJustified(8) + title(hop.step).leftJustified(16)
                           + formatTime(hop).rightJustified(9) + "  "_L1;
        const QString body = hop.advice.isEmpty() ? hop.detail : hop.detail + "\n-> "_L1 + hop.advice;
        text += QString(lead + QString(body).replace(u'\n', u'\n' + QString(lead.size(), u' '))).trimmed() + u'\n';
    }
    return text;
}

QJsonObject Report::toJson() const
{
    QJsonArray list;
    for (const Hop &hop : hops) {
        list.append(QJsonObject{{u"hop"_s, QLatin1String(steps.at(size_t(hop.step)).id)},
                                {u"verdict"_s, nameOf(hop.verdict)},
                                {u"milliseconds"_s, milliseconds(hop)},
                                {u"detail"_s, hop.detail},
                                {u"advice"_s, hop.advice}});
    }
    return {{u"context"_s, context},
            {u"server"_s, server},
            {u"route"_s, route},
            {u"ok"_s, !firstFailure()},
            {u"hops"_s, list}};
}

} // namespace Podhatch
