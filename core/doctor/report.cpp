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

constexpr std::array<StepNames, 14> steps{{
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
    {"ssh-login", QT_TRANSLATE_NOOP("Podhatch", "SSH login")},
    {"tunnel-command", QT_TRANSLATE_NOOP("Podhatch", "Tunnel command")},
}};

QString nameOf(Finding::Verdict verdict)
{
    constexpr std::array names{"pending", "ok", "warning", "failed", "skipped"};
    return QString::fromLatin1(names.at(size_t(verdict)));
}

double milliseconds(const Finding &finding)
{
    return double(finding.time.count()) / 1000;
}

} // namespace

QString Report::title(const Finding &finding) const
{
    const QString step = Tr::tr(steps.at(size_t(finding.step)).title);
    return hopCount > 1 && finding.hop >= 0 ? u"%1 %2"_s.arg(step).arg(finding.hop + 1) : step;
}

QString Report::formatTime(const Finding &finding)
{
    if (finding.verdict == Finding::Verdict::Pending || finding.verdict == Finding::Verdict::Skipped)
        return {};
    return Tr::tr("%1 ms").arg(milliseconds(finding), 0, 'f', milliseconds(finding) < 10 ? 1 : 0);
}

const Finding *Report::firstFailure() const
{
    const auto found = std::find_if(findings.cbegin(), findings.cend(),
                                    [](const Finding &finding) { return finding.verdict == Finding::Verdict::Failed; });
    return found == findings.cend() ? nullptr : &*found;
}

QString Report::toText() const
{
    QString text = Tr::tr("Podhatch %1 connection report\nContext: %2\nServer:  %3\nRoute:   %4\n\n")
                       .arg(QLatin1String(PODHATCH_VERSION), context, server, route);
    for (const Finding &finding : findings) {
        const QString lead = nameOf(finding.verdict).leftJustified(8) + QString(title(finding) + u' ').leftJustified(16)
                           + formatTime(finding).rightJustified(9) + "  "_L1;
        const QString body = finding.advice.isEmpty() ? finding.detail : finding.detail + "\n-> "_L1 + finding.advice;
        text += QString(lead + QString(body).replace(u'\n', u'\n' + QString(lead.size(), u' '))).trimmed() + u'\n';
    }
    return text;
}

QJsonObject Report::toJson() const
{
    QJsonArray list;
    for (const Finding &finding : findings) {
        QJsonObject entry{{u"hop"_s, QLatin1String(steps.at(size_t(finding.step)).id)},
                          {u"verdict"_s, nameOf(finding.verdict)},
                          {u"milliseconds"_s, milliseconds(finding)},
                          {u"detail"_s, finding.detail},
                          {u"advice"_s, finding.advice}};
        if (hopCount > 1 && finding.hop >= 0)
            entry.insert(u"position", finding.hop + 1);
        list.append(entry);
    }
    return {{u"context"_s, context},
            {u"server"_s, server},
            {u"route"_s, route},
            {u"ok"_s, !firstFailure()},
            {u"hops"_s, list}};
}

} // namespace Podhatch
