#include "ui/files/transferrow.h"

#include "core/api/table.h"
#include "core/files/filepath.h"
#include "ui/common/widgets.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace Podhatch {

namespace {

constexpr int barSteps = 1000;

QString namesOf(const QByteArrayList &paths)
{
    const QString first = FilePath::display(FilePath::name(paths.value(0)));
    return paths.size() == 1 ? first : TransferRow::tr("%1 and %2 more").arg(first, QString::number(paths.size() - 1));
}

QString firstFew(const QStringList &lines)
{
    constexpr qsizetype shown = 20;
    return lines.mid(0, shown).join(u'\n')
         + (lines.size() > shown ? TransferRow::tr("\n… and %1 more.").arg(lines.size() - shown) : QString());
}

} // namespace

TransferRow::TransferRow(CopyRequest request, QWidget *parent)
    : QWidget(parent)
    , m_request(std::move(request))
    , m_icon(new IconLabel(18))
    , m_bar(new QProgressBar)
    , m_status((new TextLabel)->paragraph())
    , m_action(new QPushButton)
    , m_dismiss(toolButton("close", tr("Dismiss"), "transferDismiss"))
{
    const QString text = tr("%1 → %2: %3")
                             .arg(namesOf(m_request.sources), m_request.to->title(),
                                  FilePath::display(FilePath::cleaned(m_request.destination)));
    auto *title = (new TextLabel(text))->elided();
    title->setToolTip(plainToolTip(text));
    m_bar->setObjectName("transferProgress");
    m_bar->setAccessibleName(text);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(170, 10);
    m_status->setObjectName("transferStatus");
    m_action->setObjectName("transferAction");

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 6, 4);
    layout->setSpacing(8);
    layout->addWidget(m_icon);
    layout->addWidget(title, 2);
    layout->addWidget(m_bar);
    layout->addWidget(m_status, 3);
    layout->addWidget(m_action);
    layout->addWidget(m_dismiss);
    connect(m_action, &QPushButton::clicked, this, &TransferRow::act);
    connect(m_dismiss, &QToolButton::clicked, this, &QObject::deleteLater);
    start();
}

void TransferRow::start()
{
    m_transfer = std::make_unique<Transfer>(m_request);
    connect(m_transfer.get(), &Transfer::progressed, this, &TransferRow::showProgress);
    connect(m_transfer.get(), &Transfer::finished, this, &TransferRow::showResult);
    m_icon->setIcon(icon(m_request.to->isLocal() ? "download" : "upload", Tone::Accent));
    m_bar->setRange(0, 0);
    m_bar->show();
    m_status->setTone(Tone::Muted);
    m_status->setText(tr("Preparing…"));
    m_action->setText(tr("Cancel"));
    m_dismiss->hide();
}

void TransferRow::act()
{
    if (m_transfer) {
        m_transfer->cancel();
        m_action->setEnabled(false);
        m_status->setText(tr("Cancelling…"));
        return;
    }
    m_request.replace |= m_asking;
    start();
}

void TransferRow::showProgress(const CopyProgress &progress, double bytesPerSecond)
{
    if (!m_action->isEnabled())
        return;
    m_bar->setRange(0, barSteps);
    m_bar->setValue(int(barSteps * double(progress.bytesDone)
                        / double(std::max<qint64>({progress.bytesTotal, progress.bytesDone, 1}))));
    QString text = tr("%1 of %2").arg(formatSize(progress.bytesDone), formatSize(progress.bytesTotal));
    if (bytesPerSecond >= 1)
        text += tr(" · %1/s · %2 left")
                    .arg(formatSize(qint64(bytesPerSecond)),
                         formatAge(qint64(double(progress.bytesTotal - progress.bytesDone) / bytesPerSecond)));
    m_status->setText(text);
}

void TransferRow::showResult(const CopyResult &result)
{
    m_transfer.release()->deleteLater();
    m_asking = !result.error && !result.taken.isEmpty();
    m_wentWell = result.isWhole() && result.warnings.isEmpty();
    const auto say = [this](const char *iconName, Tone tone, const QString &text) {
        m_icon->setIcon(icon(iconName, tone));
        m_status->setTone(tone);
        m_status->setText(text);
    };
    if (result.error && result.error->kind == Error::Kind::Cancelled)
        say("skipped", Tone::Muted, tr("Cancelled. No partial file is left."));
    else if (result.error)
        say("failed", Tone::Bad, firstFew(QStringList{result.error->text()} + result.failures));
    else if (m_asking)
        say("warning", Tone::Warning,
            tr("Already there: %1. Replacing merges folders and overwrites files of the same name.")
                .arg(namesOf(result.taken)));
    else if (!result.isWhole())
        say("failed", Tone::Bad,
            firstFew(QStringList{tr("Incomplete: %1. Left out:").arg(result.summary())} + result.failures));
    else
        say(m_wentWell ? "passed" : "warning", m_wentWell ? Tone::Good : Tone::Warning,
            firstFew(QStringList{tr("Done: %1.").arg(result.summary())} + result.warnings));

    m_bar->hide();
    m_dismiss->show();
    m_action->setEnabled(true);
    m_action->setText(m_asking ? tr("Replace") : tr("Try again"));
    m_action->setVisible(!result.isWhole());
    emit finished(result.error.has_value());
}

} // namespace Podhatch
