#include "ui/features/forwards/forwardrow.h"

#include "core/base/text.h"
#include "core/files/fileentry.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QPushButton>
#include <QToolButton>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

QString localAddressOf(const PortForward &forward)
{
    return u"127.0.0.1:%1"_s.arg(forward.status().localPort);
}

void openInBrowser(const PortForward &forward)
{
    const bool isSecure = forward.status().podPort % 1000 == 443 || forward.request().port == "https"_L1;
    QDesktopServices::openUrl(QUrl((isSecure ? "https://"_L1 : "http://"_L1) + localAddressOf(forward)));
}

QString trafficOf(const ForwardStatus &status)
{
    return ForwardRow::tr("%1 open · %2 sent · %3 received")
        .arg(status.connections)
        .arg(formatSize(status.bytesUp), formatSize(status.bytesDown));
}

ForwardRow::ForwardRow(const ForwardRequest &request, QWidget *parent)
    : ActivityRow(u"%1:%2 · %3"_s.arg(request.object.text(), printable(request.port),
                                      printable(request.object.cluster->id().name)),
                  parent)
    , m_forward(request)
{
    connect(&m_forward, &PortForward::changed, this, &ForwardRow::refresh);
    refresh();
}

void ForwardRow::setOffersToSave(bool offers)
{
    if (std::exchange(m_offersToSave, offers) == offers)
        return;
    m_shown.reset();
    refresh();
}

void ForwardRow::refresh()
{
    const ForwardStatus &status = m_forward.status();
    const bool isLive = status.state.phase == WatchState::Phase::Live;
    const bool isStopped = status.state.phase == WatchState::Phase::Stopped;
    const QString address = localAddressOf(m_forward);
    // The buttons stay while only the numbers change.
    if (const std::pair now(status.state, status.lastFailure.has_value()); std::exchange(m_shown, now) != now) {
        if (isStopped)
            say("failed", Tone::Bad, {});
        else
            say("plug", isLive && !status.lastFailure ? Tone::Good : Tone::Warning, {});
        if (isLive) {
            addButton(tr("Open"), "browserButton", [this] {
                openInBrowser(m_forward);
            })->setToolTip(tr("Open in browser"));
            addButton(tr("Copy address"), "copyAddressButton",
                      [address] { QGuiApplication::clipboard()->setText(address); });
        } else if (isStopped) {
            addButton(tr("Try again"), "retryButton", [this] {
                m_forward.request().object.cluster->retry(); // A login may have been cancelled.
                m_forward.retry();
            });
        }
        addButton(isStopped ? tr("Dismiss") : tr("Stop"), "stopForwardButton", [this] { deleteLater(); });
        if (isLive && m_offersToSave) { // Without words, so that the buttons keep to one line.
            QToolButton *save = toolButton("save", tr("Save this forward…"), "saveForwardButton");
            connect(save, &QToolButton::clicked, this, &ForwardRow::saveRequested);
            addControl(save);
        }
    }
    const QString text = statusText(address);
    setStatus(text, text);
}

QString ForwardRow::statusText(const QString &address) const
{
    const ForwardStatus &status = m_forward.status();
    if (status.state.phase == WatchState::Phase::Live) {
        const QString way = u"%1 → %2"_s.arg(address, printable(status.pod));
        if (status.lastFailure) // The status bar shows only the first line.
            return way + u" · "_s + status.lastFailure->message;
        return way + u'\n' + trafficOf(status);
    }
    if (!status.state.error)
        return tr("Connecting…");
    if (status.state.phase == WatchState::Phase::Stopped || status.localPort == 0)
        return status.state.error->text();
    return tr("%1 is waiting. %2").arg(address, status.state.error->message);
}

} // namespace Podhatch
