#include "ui/features/rollouts/entrypane.h"

#include "core/kinds/builtin/workload.h"
#include "core/operations/manifest.h"
#include "core/threads/threads.h"
#include "ui/kit/diffview.h"
#include "ui/kit/widgets.h"

#include <QGridLayout>
#include <QPainter>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString clockText(const QDateTime &time)
{
    const QDateTime local = time.toLocalTime();
    return local.toString(local.date() == QDate::currentDate() ? u"HH:mm:ss"_s : u"yyyy-MM-dd HH:mm:ss"_s);
}

QList<DiffLine> wholeTemplate(const QJsonObject &podTemplate)
{
    QList<DiffLine> lines;
    for (const QString &line : manifestText(podTemplate, Secrets::Masked).trimmed().split(u'\n'))
        lines.append({DiffLine::Kind::Same, line});
    return lines;
}

} // namespace

EntryPane::EntryPane(QWidget *parent)
    : QWidget(parent)
    , m_title((new TextLabel)->bold()->elided())
    , m_subtitle((new TextLabel({}, Tone::Muted))->elided())
    , m_button(new QPushButton(this))
    , m_diff(new DiffView(this))
    , m_words(new QPlainTextEdit(this))
{
    m_title->setObjectName("entryTitle");
    m_subtitle->setObjectName("entrySubtitle");
    m_button->setObjectName("entryButton");
    m_diff->setObjectName("revisionDiff");
    m_diff->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_words->setObjectName("entryText");
    m_words->setAccessibleName(tr("Details"));
    m_words->setFrameShape(QFrame::NoFrame);
    m_words->setReadOnly(true);
    m_words->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);

    constexpr int margin = 3 * Metric::step;
    auto *head = new QGridLayout;
    head->setContentsMargins(margin, 2 * Metric::step, margin, 2 * Metric::step);
    head->setVerticalSpacing(0);
    head->setHorizontalSpacing(margin);
    head->addWidget(m_title, 0, 0);
    head->addWidget(m_subtitle, 1, 0);
    head->addWidget(m_button, 0, 1, 2, 1);
    head->setColumnStretch(0, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(head);
    for (QPlainTextEdit *body : {static_cast<QPlainTextEdit *>(m_diff), m_words}) {
        body->document()->setDocumentMargin(margin);
        body->setMinimumHeight(Metric::row);
        layout->addWidget(body, 1);
    }
    connect(m_button, &QPushButton::clicked, this, &EntryPane::takeStep);
    showEntry({}, {}, {});
}

void EntryPane::showEntry(const std::optional<TimelineEntry> &entry, const RolloutHistory &history,
                          const QStringList &livePods)
{
    const bool isRevision = entry && entry->kind == TimelineEntry::Kind::Revision;
    m_diff->setVisible(isRevision);
    m_words->setVisible(!isRevision);
    m_title->setText(entry ? entry->title : tr("Nothing selected"));
    m_step = {};
    if (isRevision) {
        showRevision(*entry, history);
    } else if (entry) {
        showHappening(*entry, livePods);
    } else {
        m_subtitle->setText(tr("Select a revision to see what it changed."));
        m_words->clear();
    }
    m_button->setVisible(bool(m_step));
}

void EntryPane::showRevision(const TimelineEntry &entry, const RolloutHistory &history)
{
    const auto revision = std::ranges::find(history.revisions, entry.record, &Revision::uid);
    if (revision == history.revisions.end())
        return;
    const Revision *earlier = history.before(entry.revision);
    if (earlier == &*revision)
        earlier = nullptr;
    m_title->setText(u"%1 · %2"_s.arg(entry.title, entry.text));
    const bool isEstimate = entry.revision == revision->number && !revision->formerNumbers.isEmpty();
    QStringList about{isEstimate ? tr("About %1").arg(clockText(entry.time)) : clockText(entry.time), entry.source,
                      earlier ? tr("against the revision before") : tr("the whole template")};
    about.removeAll(QString());
    m_subtitle->setText(about.join(u" · "_s));
    if (!revision->isCurrent && !isPaused(history.workload))
        offer(tr("Roll back to this revision…"), [this, number = revision->number] { emit undoRequested(number); });

    const QString compared = revision->uid + (earlier ? earlier->uid : QString());
    if (std::exchange(m_compared, compared) == compared)
        return;
    m_diff->clear();
    delete m_comparison;
    using Lines = QList<DiffLine>;
    const QJsonObject before = earlier ? earlier->podTemplate : QJsonObject();
    Job<Lines> *job = runOnWorker<Lines>(this, [before, after = revision->podTemplate](Worker &) {
        return Result(before.isEmpty() ? wholeTemplate(after) : diffOfTemplates(before, after));
    });
    m_comparison = job->then([this](const Result<Lines> &lines) { m_diff->showParts({{{}, *lines}}); });
}

void EntryPane::showHappening(const TimelineEntry &entry, const QStringList &livePods)
{
    constexpr qsizetype mostNamed = 50;
    const bool isRestart = entry.kind == TimelineEntry::Kind::Restart;
    QStringList about{clockText(entry.time), entry.source};
    if (entry.count > 1 && (isRestart || entry.since == entry.time))
        about.insert(1, tr("%L1 times").arg(entry.count));
    else if (entry.count > 1)
        about.insert(1, tr("%L1 times since %2").arg(entry.count).arg(clockText(entry.since)));
    about.removeAll(QString());
    m_subtitle->setText(about.join(u" · "_s));

    QStringList paragraphs{entry.text};
    if (isRestart && entry.count > entry.pods.size())
        paragraphs << tr("Kubernetes keeps the cause and the log of the last restart only.");
    if (entry.pods.size() > 1)
        paragraphs << tr("Pods: %1").arg(entry.pods.mid(0, mostNamed).join(", "_L1))
                          + (entry.pods.size() > mostNamed ? u", …"_s : QString());
    if (!entry.pods.isEmpty() && livePods.isEmpty())
        paragraphs << (entry.pods.size() > 1 ? tr("These pods are gone.") : tr("This pod is gone."));
    if (const QString text = paragraphs.join("\n\n"_L1); text != m_words->toPlainText())
        m_words->setPlainText(text);

    const QString pod = livePods.value(0);
    if (!pod.isEmpty() && isRestart)
        offer(tr("Previous log"),
              [this, pod, container = entry.container] { emit previousLogRequested(pod, container); });
    else if (!pod.isEmpty())
        offer(tr("Go to the pod"), [this, pod] { emit podRequested(pod); });
}

void EntryPane::offer(const QString &text, const std::function<void()> &step)
{
    m_button->setText(text);
    m_step = step;
}

// The step may change what is on show, and with it m_step.
void EntryPane::takeStep()
{
    if (const std::function<void()> step = m_step)
        step();
}

void EntryPane::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), colourOf(Token::Panel));
}

} // namespace Podhatch
