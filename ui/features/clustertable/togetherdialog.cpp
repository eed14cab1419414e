#include "ui/features/clustertable/togetherdialog.h"

#include "ui/kit/focus.h"
#include "ui/kit/widgets.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

TogetherDialog::TogetherDialog(Workspace &workspace, Together &together, QWidget *parent)
    : QDialog(parent)
    , m_list(new QListWidget)
    , m_note((new TextLabel({}, Tone::Muted))->paragraph())
{
    setObjectName("togetherDialog");
    setWindowTitle(tr("Show clusters together"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(420, 460);
    QLineEdit *filter = filterField(tr("Filter"), "togetherFilter");
    m_list->setObjectName("togetherList");
    m_list->setAccessibleName(tr("Contexts"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_note->setObjectName("togetherNote");
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(tr("Show"), QDialogButtonBox::AcceptRole);
    m_accept->setObjectName("showTogetherButton");
    m_accept->setDefault(true);

    auto *layout = new QVBoxLayout(this);
    const QString own = contextName(workspace, together.browser().cluster()->id());
    layout->addWidget((new TextLabel(tr("Show the table of \"%1\" together with:").arg(own)))->paragraph());
    for (QWidget *part : std::initializer_list<QWidget *>{filter, m_list, m_note, buttons})
        layout->addWidget(part);

    fill(workspace, together);
    follow();
    connect(m_list, &QListWidget::itemChanged, this, &TogetherDialog::follow);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        int first = -1;
        for (int row = m_list->count() - 1; row >= 0; --row) {
            const bool matches = m_list->item(row)->text().contains(text, Qt::CaseInsensitive);
            m_list->setRowHidden(row, !matches);
            first = matches ? row : first;
        }
        m_list->setCurrentRow(first);
    });
    leadToMatches(
        *filter, [this] { return m_list->currentRow() >= 0; }, [this] { m_list->setFocus(); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, &together, [this, &together] {
        accept();
        together.show(checked());
    });
    connect(&together, &QObject::destroyed, this, &QDialog::reject);
    m_list->setFocus();
}

void TogetherDialog::fill(Workspace &workspace, const Together &together)
{
    for (const Context &context : workspace.kubeConfigs().config().contexts) {
        if (context.id == together.browser().cluster()->id())
            continue;
        QStringList words{contextName(workspace, context.id)};
        const ContextMarks marks = workspace.marksOf(context.id);
        if (marks.isProduction)
            words << tr("production");
        if (marks.isReadOnly)
            words << tr("read-only");
        m_contexts.append(context.id);
        auto *item = new QListWidgetItem(words.join(u" · "_s), m_list);
        item->setCheckState(together.chosen().contains(context.id) ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setCurrentRow(0);
}

QList<ContextId> TogetherDialog::checked() const
{
    QList<ContextId> contexts;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            contexts.append(m_contexts.at(row));
    }
    return contexts;
}

void TogetherDialog::follow()
{
    const bool areTooMany = checked().size() >= Together::mostContexts;
    m_accept->setEnabled(!areTooMany);
    m_note->setTone(areTooMany ? Tone::Bad : Tone::Muted);
    if (areTooMany)
        m_note->setText(tr("One table takes at most %1 clusters.").arg(Together::mostContexts));
    else if (m_contexts.isEmpty())
        m_note->setText(tr("There is no other context. Add a kubeconfig first."));
    else
        m_note->setText(tr("Each is reached by its own route and login."));
}

} // namespace Podhatch
