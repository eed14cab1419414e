#include "ui/features/contexts/kubeconfigdialog.h"

#include "core/base/text.h"
#include "core/config/kubeconfigstore.h"
#include "ui/kit/widgets.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

KubeConfigDialog::KubeConfigDialog(KubeConfigStore &store, QWidget *parent)
    : QDialog(parent)
    , m_store(store)
    , m_files(new QListWidget)
    , m_problems((new TextLabel)->paragraph()->lengthy())
{
    setObjectName("kubeConfigDialog");
    setWindowTitle(tr("Kubeconfig files"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(680, 460);
    m_files->setAccessibleName(windowTitle());
    m_files->setTextElideMode(Qt::ElideMiddle);
    m_files->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_problems->setAlignment(Qt::AlignTop);
    auto *problems = new QScrollArea;
    problems->setAccessibleName(windowTitle());
    problems->setFrameShape(QFrame::NoFrame);
    problems->setWidgetResizable(true);
    problems->setWidget(m_problems);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *add = buttons->addButton(tr("Add a file…"), QDialogButtonBox::ResetRole);
    m_remove = buttons->addButton(tr("Remove from the list"), QDialogButtonBox::ResetRole);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget((new TextLabel(tr("Files from KUBECONFIG are merged as kubectl merges them. Files that you add "
                                        "stay separate. All are reloaded when they change."),
                                     Tone::Muted))
                          ->paragraph());
    layout->addWidget(m_files, 2);
    layout->addWidget(problems, 1);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(add, &QPushButton::clicked, this, &KubeConfigDialog::addRequested);
    connect(m_remove, &QPushButton::clicked, this, [this] { m_store.removeFile(selectedFile()); });
    connect(m_files, &QListWidget::currentRowChanged, this,
            [this] { m_remove->setEnabled(m_store.addedFiles().contains(selectedFile())); });
    connect(&store, &KubeConfigStore::changed, this, &KubeConfigDialog::refresh);
    refresh();
}

QString KubeConfigDialog::selectedFile() const
{
    return m_store.config().searched.value(m_files->currentRow());
}

void KubeConfigDialog::refresh()
{
    const KubeConfig &config = m_store.config();
    QStringList problems;
    QHash<QString, int> contextsIn;
    for (const Error &problem : config.problems)
        problems.append(problem.text());
    for (const Context &context : config.contexts) {
        ++contextsIn[context.id.file];
        if (context.problem)
            problems.append(
                tr("The context \"%1\" cannot be used. %2").arg(printable(context.id.name), context.problem->text()));
    }
    problems += config.warnings;
    m_problems->setText(problems.isEmpty() ? tr("No problems were found.") : problems.mid(0, 200).join("\n\n"_L1));
    m_problems->setTone(problems.isEmpty() ? Tone::Muted : Tone::Warning);

    m_files->clear();
    for (const QString &file : config.searched) {
        const QString origin =
            m_store.addedFiles().contains(file) ? tr("Added by you") : tr("Found as kubectl finds it");
        m_files->addItem(new QListWidgetItem(
            icon("file"),
            tr("%1\n%2 · contexts: %3").arg(printable(file), origin, QString::number(contextsIn.value(file)))));
    }
    m_remove->setEnabled(false);
}

} // namespace Podhatch
