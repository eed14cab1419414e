#include "ui/commands/confirmdialog.h"

#include "ui/kit/notice.h"
#include "ui/kit/painting.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace Podhatch {

ConfirmDialog::ConfirmDialog(const ClusterPtr &cluster, const QString &question, const QString &consequence,
                             const QString &buttonText, QWidget *parent)
    : QDialog(parent)
    , m_cluster(cluster)
    , m_wantedName(Guard::nameToType(*cluster))
    , m_notice(new Notice(Notice::Form::Banner))
    , m_consequence((new TextLabel(consequence))->paragraph()->atMost(8))
    , m_fields(new QFormLayout)
    , m_names(new QListWidget)
    , m_production(
          (new TextLabel(tr("This is production. Type \"%1\" to go on.").arg(m_wantedName), Tone::Bad))->paragraph())
    , m_name(new QLineEdit)
{
    setObjectName("confirmDialog");
    setWindowTitle(tr("%1 in %2").arg(buttonText, m_wantedName));
    setAttribute(Qt::WA_DeleteOnClose);
    m_notice->setObjectName("confirmNotice");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_confirm = buttons->addButton(buttonText, QDialogButtonBox::AcceptRole);
    m_confirm->setObjectName("confirmButton");

    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(480);
    auto *heading = (new TextLabel(question))->bold(1.2)->paragraph()->atMost(8);
    heading->setObjectName("question");
    layout->addWidget(heading);
    layout->addWidget((new TextLabel(tr("Context: %1").arg(m_wantedName), Tone::Muted))->paragraph());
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
    m_consequence->setHidden(consequence.isEmpty());
    layout->addLayout(m_fields);
    m_name->setObjectName("contextNameField");
    m_name->setAccessibleName(tr("The context's name"));
    layout->addWidget(m_production);
    layout->addWidget(m_name);
    connect(m_name, &QLineEdit::textChanged, this, &ConfirmDialog::updateButton);
    layout->addWidget(m_notice);
    layout->addWidget(buttons);
    // Enter confirms only once the user has had to type something. A default counts only if set inside the dialog.
    QPushButton *cancel = buttons->button(QDialogButtonBox::Cancel);
    makePrimary(*m_confirm);
    makePrimary(*cancel, false);
    (cluster->isProduction() ? m_confirm : cancel)->setDefault(true);
    (cluster->isProduction() ? static_cast<QWidget *>(m_name) : cancel)->setFocus();

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        m_isWorking = true;
        updateButton();
        m_work(consent(), this)->then([this](const Result<Done> &done) {
            m_isWorking = false;
            updateButton();
            if (done)
                accept();
            else if (!m_refusal)
                showError(done.error());
        });
    });
    connect(cluster.get(), &Cluster::marksChanged, this, &ConfirmDialog::followMarks);
    followMarks();
}

Consent ConfirmDialog::consent() const
{
    return Consent::typed(m_name->text());
}

void ConfirmDialog::followMarks()
{
    m_production->setVisible(m_cluster->isProduction());
    m_name->setVisible(m_cluster->isProduction());
    const Result<Done> allowed = m_cluster->allowChange();
    const bool wasReadOnly = std::exchange(m_isReadOnly, !allowed);
    if (const std::optional<Error> refusal = allowed ? m_refusal : allowed.error())
        m_notice->present("lock", Tone::Warning, {}, refusal->message, refusal->advice);
    else if (wasReadOnly)
        m_notice->hide();
    updateButton();
}

void ConfirmDialog::setNames(const QStringList &names)
{
    m_names->addItems(names);
    for (int row = 0; row < m_names->count(); ++row)
        m_names->item(row)->setToolTip(plainToolTip(names[row]));
    m_names->ensurePolished();
    // Half a row shows that there are more.
    const qreal rows = names.size() > 8 ? 7.5 : qreal(names.size());
    m_names->setFixedHeight(qRound(rows * m_names->sizeHintForRow(0)) + 2 * m_names->frameWidth());
    m_names->show();
}

void ConfirmDialog::markRefused(qsizetype index, const QString &reason)
{
    if (QListWidgetItem *item = m_names->item(int(index))) {
        item->setIcon(icon("lock", Tone::Warning));
        item->setToolTip(plainToolTip(item->text() + u'\n' + reason));
    }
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
    setTabOrder(field, m_name);
    field->setFocus();
    m_confirm->setDefault(true);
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
    m_confirm->setEnabled(!m_isWorking && !m_refusal && !m_isReadOnly
                          && (!m_cluster->isProduction() || consent().covers(*m_cluster)));
}

void askPermit(const ClusterPtr &cluster, Risk risk, const QString &buttonText, QWidget *parent,
               const std::function<void(const Result<Permit> &)> &proceed, const QStringList &names)
{
    if (!Guard::wantsConsent(cluster, risk)) {
        proceed(Guard::permit(cluster, risk));
        return;
    }
    auto *dialog = new ConfirmDialog(
        cluster, ConfirmDialog::tr("%1 in %2?").arg(buttonText, Guard::nameToType(*cluster)), {}, buttonText, parent);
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
