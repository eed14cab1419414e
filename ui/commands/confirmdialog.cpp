#include "ui/commands/confirmdialog.h"

#include "core/base/text.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int confirmDialogWidth = 120 * Metric::step;

} // namespace

ConfirmDialog::ConfirmDialog(const QList<ClusterPtr> &clusters, const QString &question, const QString &buttonText,
                             QWidget *parent)
    : QDialog(parent)
    , m_notice(new Notice(Notice::Form::Banner))
    , m_heading((new TextLabel(question))->bold(1.2)->paragraph()->atMost(8))
    , m_consequence((new TextLabel)->paragraph()->atMost(8))
    , m_fields(new QFormLayout)
    , m_names(new QListWidget)
{
    QStringList contexts;
    for (const ClusterPtr &cluster : clusters)
        contexts.append(Guard::nameToType(*cluster));
    const QString where = contexts.join(", "_L1);
    setObjectName("confirmDialog");
    setWindowTitle(tr("%1 in %2").arg(buttonText, where));
    setAttribute(Qt::WA_DeleteOnClose);
    m_notice->setObjectName("confirmNotice");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_confirm = buttons->addButton(buttonText, QDialogButtonBox::AcceptRole);
    m_confirm->setObjectName("confirmButton");
    m_cancel = buttons->button(QDialogButtonBox::Cancel);

    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(confirmDialogWidth);
    m_heading->setObjectName("question");
    layout->addWidget(m_heading);
    const QString contextLine = clusters.size() == 1 ? tr("Context: %1") : tr("Contexts: %1");
    layout->addWidget((new TextLabel(contextLine.arg(where), Tone::Muted))->paragraph());
    m_names->setObjectName("objectList");
    m_names->setAccessibleName(tr("What will change"));
    m_names->setUniformItemSizes(true);
    m_names->setTextElideMode(Qt::ElideMiddle);
    m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_names->setSelectionMode(QAbstractItemView::NoSelection);
    m_names->hide();
    layout->addWidget(m_names);
    layout->addWidget(m_consequence);
    m_consequence->setObjectName("consequence");
    m_consequence->hide();
    layout->addLayout(m_fields);
    for (const ClusterPtr &cluster : clusters)
        addGate(cluster);
    layout->addWidget(m_notice);
    layout->addWidget(buttons);
    // Enter confirms only once the user has had to type something. A default counts only if set inside the dialog.
    makePrimary(*m_confirm);
    makePrimary(*m_cancel, false);
    const auto asked = std::ranges::find_if(m_gates, [](const Gate &gate) { return gate.cluster->isProduction(); });
    (asked != m_gates.end() ? m_confirm : m_cancel)->setDefault(true);
    (asked != m_gates.end() ? static_cast<QWidget *>(asked->name) : m_cancel)->setFocus();

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ConfirmDialog::startWork);
    followMarks();
}

void ConfirmDialog::addGate(const ClusterPtr &cluster)
{
    const QString wanted = Guard::nameToType(*cluster);
    const Gate gate{
        cluster, (new TextLabel(tr("This is production. Type \"%1\" to go on.").arg(wanted), Tone::Bad))->paragraph(),
        new QLineEdit};
    gate.name->setObjectName("contextNameField");
    gate.name->setAccessibleName(tr("The name of the context %1").arg(wanted));
    layout()->addWidget(gate.warning);
    layout()->addWidget(gate.name);
    m_gates.append(gate);
    connect(gate.name, &QLineEdit::textChanged, this, &ConfirmDialog::updateButton);
    connect(cluster.get(), &Cluster::marksChanged, this, &ConfirmDialog::followMarks);
}

void ConfirmDialog::startWork()
{
    QStringList typed;
    for (const Gate &gate : std::as_const(m_gates))
        typed.append(gate.name->text());
    m_isWorking = true;
    updateButton();
    m_work(Consent::typed(typed), this)->then([this](const Result<Done> &done) {
        m_isWorking = false;
        updateButton();
        if (done && !m_showsResults)
            accept();
        else if (!done && !m_refusal)
            showError(done.error());
    });
}

void ConfirmDialog::followMarks()
{
    std::optional<Error> readOnly;
    for (const Gate &gate : std::as_const(m_gates)) {
        gate.warning->setVisible(gate.cluster->isProduction() && !m_isFinished);
        gate.name->setVisible(gate.cluster->isProduction() && !m_isFinished);
        if (const Result<Done> allowed = gate.cluster->allowChange(); !allowed && !readOnly && !m_isFinished)
            readOnly = allowed.error();
    }
    const bool wasReadOnly = std::exchange(m_isReadOnly, readOnly.has_value());
    if (const std::optional<Error> refusal = readOnly ? readOnly : m_refusal)
        m_notice->present("lock", Tone::Warning, {}, refusal->message, refusal->advice);
    else if (wasReadOnly)
        m_notice->hide();
    updateButton();
}

QString ConfirmDialog::nameOf(const ObjectRef &object) const
{
    const QString name =
        printable(object.namespaceName.isEmpty() ? object.name : object.namespaceName + u'/' + object.name);
    return m_gates.size() > 1 ? u"%1 · %2"_s.arg(name, Guard::nameToType(*object.cluster)) : name;
}

void ConfirmDialog::setObjects(const QList<ObjectRef> &objects)
{
    QStringList names;
    for (const ObjectRef &object : objects)
        names.append(nameOf(object));
    setNames(names);
}

void ConfirmDialog::setNames(const QStringList &names)
{
    for (const QString &name : names) {
        m_items.append(new QListWidgetItem(name, m_names));
        m_items.last()->setToolTip(plainToolTip(name));
    }
    fitList();
}

void ConfirmDialog::fitList()
{
    m_names->ensurePolished();
    // Half a row shows that there are more.
    const qreal rows = m_names->count() > 8 ? 7.5 : qreal(m_names->count());
    m_names->setFixedHeight(qRound(rows * m_names->sizeHintForRow(0)) + 2 * m_names->frameWidth());
    m_names->show();
}

void ConfirmDialog::markRefused(qsizetype index, const QString &reason)
{
    if (QListWidgetItem *item = m_items.value(index)) {
        item->setIcon(icon("lock", Tone::Warning));
        item->setToolTip(plainToolTip(item->text() + u'\n' + reason));
    }
}

// What needs the user's eye comes first.
void ConfirmDialog::showResults(const ChangeResults &results)
{
    m_names->clear();
    m_items.clear();
    m_names->setAccessibleName(tr("Results"));
    m_names->setUniformItemSizes(false);
    m_names->setWordWrap(true);
    m_names->setTextElideMode(Qt::ElideNone);
    m_names->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    int failed = 0;
    int urgent = 0;
    for (const auto &[object, effect] : results) {
        QString said = effect ? effect->word : tr("failed");
        if (effect && effect->made)
            said.prepend(effect->made->text() + u' ');
        const QString reason = effect ? effect->caveat : effect.error().text();
        auto *item = new QListWidgetItem(u"%1: %2\n%3"_s.arg(nameOf(object), said, reason).trimmed());
        item->setToolTip(plainToolTip(item->text()));
        m_items.append(item);
        if (!effect) {
            item->setIcon(icon("failed", Tone::Bad));
            m_names->insertItem(failed++, item);
            ++urgent;
        } else if (!reason.isEmpty()) {
            item->setIcon(icon("warning", Tone::Warning));
            m_names->insertItem(urgent++, item);
        } else {
            item->setIcon(effect->isChanged ? icon("passed", Tone::Good) : icon("skipped", Tone::Muted));
            m_names->addItem(item);
        }
    }
    m_names->show();
    layout()->activate();
    int height = 0;
    for (int row = 0; row < m_names->count() && height < 10 * Metric::row; ++row)
        height += m_names->visualItemRect(m_names->item(row)).height();
    m_names->setFixedHeight(std::min(height, 10 * Metric::row) + 2 * m_names->frameWidth());

    m_showsResults = true;
    m_isFinished = failed == 0;
    m_heading->setText(failed > 0 ? tr("%1 of %2 failed").arg(failed).arg(results.size())
                                  : tr("%1 of %1 done").arg(results.size()));
    m_consequence->hide();
    m_notice->hide();
    for (int row = 0; row < m_fields->rowCount(); ++row)
        m_fields->setRowVisible(row, !m_isFinished);
    m_confirm->setText(tr("Retry what failed"));
    m_confirm->setHidden(m_isFinished);
    m_cancel->setText(tr("Close"));
    m_cancel->setDefault(true);
    m_cancel->setFocus();
    followMarks();
}

void ConfirmDialog::markDestructive()
{
    makeDestructive(*m_confirm);
}

void ConfirmDialog::setConsequence(const QString &text)
{
    m_consequence->setText(text);
    m_consequence->show();
}

void ConfirmDialog::addField(const QString &label, QWidget *field)
{
    m_fields->addRow(label, field);
    QWidgetList order{field};
    for (const Gate &gate : std::as_const(m_gates))
        order << gate.name;
    order << m_confirm << m_cancel;
    for (qsizetype index = 1; index < order.size(); ++index)
        setTabOrder(order[index - 1], order[index]);
    // The layout would show it later. If the dialog became active meanwhile, Qt would pass the focus on to Cancel.
    field->show();
    field->setFocus();
    m_confirm->setDefault(true);
}

void ConfirmDialog::addPanel(QWidget *panel)
{
    m_fields->addRow(panel);
}

void ConfirmDialog::setReady(bool isReady)
{
    m_isReady = isReady;
    updateButton();
}

void ConfirmDialog::showProgress(const QString &text)
{
    m_notice->present("waiting", Tone::Accent, {}, text);
}

void ConfirmDialog::showError(const Error &error)
{
    m_notice->present("failed", Tone::Bad, {}, error.message, error.advice);
}

void ConfirmDialog::refuse(const Error &error)
{
    m_refusal = error;
    followMarks();
}

void ConfirmDialog::updateButton()
{
    const bool isConfirmed = std::ranges::all_of(m_gates, [](const Gate &gate) {
        return !gate.cluster->isProduction() || Consent::typed(gate.name->text()).covers(*gate.cluster);
    });
    m_confirm->setEnabled(m_isReady && !m_isWorking && !m_refusal && !m_isReadOnly && !m_isFinished && isConfirmed);
}

void askPermit(const ClusterPtr &cluster, Risk risk, const QString &buttonText, QWidget *parent,
               const std::function<void(const Result<Permit> &)> &proceed, const QStringList &names)
{
    if (!Guard::wantsConsent(cluster, risk)) {
        proceed(Guard::permit(cluster, risk));
        return;
    }
    auto *dialog = new ConfirmDialog(
        {cluster}, ConfirmDialog::tr("%1 in %2?").arg(buttonText, Guard::nameToType(*cluster)), buttonText, parent);
    if (!names.isEmpty())
        dialog->setNames(names);
    const auto given = std::make_shared<Consent>();
    dialog->onConfirmed([given](const Consent &consent, QObject *owner) {
        *given = consent;
        return Job<Done>::finished(Done(), owner);
    });
    QObject::connect(
        dialog, &QDialog::accepted, parent, [=] { proceed(Guard::permit(cluster, risk, *given)); },
        Qt::QueuedConnection);
    dialog->open();
}

} // namespace Podhatch
