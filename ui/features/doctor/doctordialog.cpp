#include "ui/features/doctor/doctordialog.h"

#include "ui/features/doctor/remedypanel.h"
#include "ui/kit/widgets.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QGuiApplication>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

struct VerdictLook
{
    const char *iconName;
    Tone tone;
    QString word;
};

VerdictLook lookOf(Finding::Verdict verdict)
{
    switch (verdict) {
    case Finding::Verdict::Passed:
        return {"passed", Tone::Good, DoctorDialog::tr("Passed")};
    case Finding::Verdict::Warning:
        return {"warning", Tone::Warning, DoctorDialog::tr("Warning")};
    case Finding::Verdict::Failed:
        return {"failed", Tone::Bad, DoctorDialog::tr("Failed")};
    case Finding::Verdict::Skipped:
        return {"skipped", Tone::Muted, DoctorDialog::tr("Not checked")};
    case Finding::Verdict::Pending:
        break;
    }
    return {"waiting", Tone::Muted, DoctorDialog::tr("Not checked")};
}

// The hops from top to bottom, joined by a line that is green as far as the connection got.
class HopChain : public QWidget
{
public:
    HopChain(const Report &report, RemedyPanel &remedies)
    {
        auto *grid = new QGridLayout(this);
        grid->setContentsMargins(14, 12, 14, 12);
        grid->setHorizontalSpacing(12);
        grid->setVerticalSpacing(12);
        grid->setColumnStretch(2, 1);
        int row = 0;
        for (const Finding &hop : report.findings) {
            const auto [iconName, tone, word] = lookOf(hop.verdict);
            auto *mark = new IconLabel(18, icon(iconName, tone));
            mark->setAccessibleName(word);
            m_marks.append({mark, hop.verdict == Finding::Verdict::Passed || hop.verdict == Finding::Verdict::Warning});
            auto *words = new QVBoxLayout;
            words->setSpacing(3);
            words->addWidget((new TextLabel(hop.detail))->paragraph());
            if (const QString more = hop.advice + hop.quotation; !more.isEmpty())
                words->addWidget((new TextLabel(more, tone))->paragraph());
            if (report.finished)
                addButtons(remedies.buttonsFor(hop), *words, &hop == report.firstFailure());
            grid->addWidget(mark, row, 0, Qt::AlignTop);
            grid->addWidget((new TextLabel(report.title(hop), tone == Tone::Muted ? tone : Tone::Text))->bold(), row, 1,
                            Qt::AlignTop);
            grid->addLayout(words, row, 2);
            grid->addWidget(new TextLabel(Report::formatTime(hop), Tone::Muted), row++, 3,
                            Qt::AlignTop | Qt::AlignRight);
        }
        grid->setRowStretch(row, 1);
        for (QLabel *label : findChildren<QLabel *>()) { // Each first line is level with its mark.
            label->setAlignment(Qt::AlignTop);
            label->setContentsMargins(0, std::max((18 - fontMetrics().height()) / 2, 0), 0, 0);
        }
    }

    QPushButton *likeliestButton() const { return m_likeliest; } // For the first failure, if it has one.

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        for (qsizetype i = 1; i < m_marks.size(); ++i) {
            const QRect above = m_marks[i - 1].first->geometry();
            const QColor colour = blend(palette().color(QPalette::Base),
                                        colourOf(m_marks[i - 1].second ? Tone::Good : Tone::Muted), 0.45);
            painter.fillRect(above.center().x(), above.bottom() + 1, 2, m_marks[i].first->y() - above.bottom() - 1,
                             colour);
        }
    }

private:
    void addButtons(const QList<QPushButton *> &buttons, QBoxLayout &below, bool isFirstFailure)
    {
        if (buttons.isEmpty())
            return;
        auto *row = new QHBoxLayout;
        row->setContentsMargins(0, Metric::step, 0, 0);
        row->setSpacing(2 * Metric::step);
        for (QPushButton *button : buttons)
            row->addWidget(button);
        row->addStretch();
        below.addLayout(row);
        if (isFirstFailure)
            m_likeliest = buttons.first();
    }

    QPushButton *m_likeliest = nullptr;
    QList<std::pair<QWidget *, bool>> m_marks;
};

} // namespace

DoctorDialog::DoctorDialog(Desk &desk, ClusterPtr cluster, ContainerRef where, QWidget *parent)
    : QDialog(parent)
    , m_cluster(std::move(cluster))
    , m_where(std::move(where))
    , m_verdict((new TextLabel)->bold(1.2))
    , m_subject((new TextLabel({}, Tone::Muted))->paragraph())
    , m_hops(new QScrollArea)
    , m_remedies(new RemedyPanel(desk, m_cluster))
{
    setObjectName("doctorDialog");
    setWindowTitle(tr("Connection doctor"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(780, 560);
    m_hops->setWidgetResizable(true);
    m_hops->setBackgroundRole(QPalette::Base);
    m_hops->setAccessibleName(tr("Hops"));

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_close = buttons->button(QDialogButtonBox::Close);
    m_close->setObjectName("doctorCloseButton");
    QPushButton *copy = buttons->addButton(tr("Copy report"), QDialogButtonBox::ResetRole);
    copy->setObjectName("copyReportButton");
    copy->setIcon(icon("copy"));
    copy->setToolTip(tr("Text for your network team. It holds no password, token or key."));
    m_again = buttons->addButton(tr("Run again"), QDialogButtonBox::ResetRole);
    m_again->setToolTip(tr("This also sends a proxy password again that was rejected."));
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_verdict);
    layout->addWidget(m_subject);
    layout->addWidget(m_hops, 1);
    layout->addWidget(m_remedies);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        QGuiApplication::clipboard()->setText(report().toText());
        copy->setIcon(icon("passed", Tone::Good));
        QTimer::singleShot(1500, copy, [copy] { copy->setIcon(icon("copy")); });
    });
    connect(m_again, &QPushButton::clicked, this, [this] {
        m_cluster->retryProxyLogin();
        run();
    });
    connect(m_remedies, &RemedyPanel::retryRequested, this, &DoctorDialog::run);
    connect(m_remedies, &RemedyPanel::reportWanted, copy, &QPushButton::click);
    connect(m_remedies, &RemedyPanel::profileWanted, this, &QDialog::reject);
    // What it has found no longer holds once the kubeconfig or the route has changed.
    connect(m_cluster.get(), &Cluster::reconnectWanted, this, [this] {
        if (report().finished && m_remedies->isHidden())
            run();
    });
    run();
}

void DoctorDialog::run()
{
    m_remedies->hide();
    m_doctor = std::make_unique<Doctor>(m_cluster, m_where);
    connect(m_doctor.get(), &Doctor::changed, this, &DoctorDialog::refresh);
    refresh();
}

void DoctorDialog::refresh()
{
    const Report &found = report();
    if (const Finding *failure = found.firstFailure()) {
        m_verdict->setText(tr("The failing hop: %1").arg(found.title(*failure)));
        m_verdict->setTone(Tone::Bad);
    } else {
        m_verdict->setText(found.finished ? tr("Every hop works") : tr("Checking…"));
        m_verdict->setTone(found.finished ? Tone::Good : Tone::Text);
    }
    m_subject->setText(QStringList{found.context, found.server, found.route}.join(u" · "_s));
    // Or the focus would slip to the next button.
    if (m_hops->isAncestorOf(focusWidget()) || (focusWidget() == m_again && !found.finished))
        m_hops->setFocus();
    m_again->setEnabled(found.finished);
    auto *chain = new HopChain(found, *m_remedies);
    m_hops->setWidget(chain);
    leadTo(chain->likeliestButton());
}

// Enter takes the likeliest step, and closes the dialog if there is none.
void DoctorDialog::leadTo(QPushButton *likeliest)
{
    QWidget *previous = m_hops;
    for (QPushButton *button : m_hops->findChildren<QPushButton *>())
        setTabOrder(std::exchange(previous, button), button);
    (likeliest ? likeliest : m_close)->setDefault(true);
    if (!likeliest)
        return;
    if (!qobject_cast<QPushButton *>(focusWidget()))
        likeliest->setFocus();
    QTimer::singleShot(0, likeliest, [this, likeliest] { m_hops->ensureWidgetVisible(likeliest); });
}

} // namespace Podhatch
