#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/lease/nodelease.h"
#include "core/workspace/helperchoices.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/shell/leasedialog.h"

#include <QLineEdit>

namespace Podhatch {

namespace {

class NodeShellDialog : public LeaseDialog
{
public:
    NodeShellDialog(Desk &desk, const Subject &subject)
        : LeaseDialog(desk, subject,
                      Tr::tr("Open a root shell on the node %1?").arg(printable(subject.objects[0].name)),
                      Tr::tr("Open shell"))
        , m_node(subject.objects[0].name)
        , m_namespace(addTextField(Tr::tr("&Namespace"), "helperNamespaceField", usualNamespace()))
        , m_image(addTextField(Tr::tr("&Image"), "helperImageField", debugImage()))
    {
        setConsequence(Tr::tr("Podhatch starts a privileged helper pod on the node, and deletes it when the shell "
                              "ends. If Podhatch is cut off, the pod ends by itself."));
        m_namespace->setFocus();
        for (const QLineEdit *field : {m_namespace, m_image})
            connect(field, &QLineEdit::textChanged, this,
                    [this] { setReady(!namespaceName().isEmpty() && !image().isEmpty()); });
    }

protected:
    ShellLaunch launchWith(const Permit &permit) override
    {
        return {.container = {namespaceName(), m_node, {}},
                .place = nodeLease(permit, m_node, namespaceName(), image())};
    }

    void noteOutcome(const Result<LeasePtr> &lease) override
    {
        if (lease)
            HelperChoices{image(), namespaceName()}.store(m_desk.workspace(), m_cluster->id());
    }

private:
    QString namespaceName() const { return m_namespace->text().trimmed(); }
    QString image() const { return m_image->text().trimmed(); }
    QString usualNamespace() const { return HelperChoices::of(m_desk.workspace(), m_cluster->id()).nodeNamespace; }

    const QString m_node;
    QLineEdit *m_namespace;
    QLineEdit *m_image;
};

} // namespace

Command nodeShellCommand()
{
    return {
        .id = CommandId::nodeShell,
        .scope = Scope::Objects,
        .text = Tr::tr("Node shell…"),
        .icon = "terminal",
        .keys = "Ctrl+Shift+T",
        .button = "nodeShellButton",
        .appliesTo = [](const ResourceKind &kind) { return kind.is(u"nodes"); },
        .needs = Need::Single,
        .run = [](Desk &desk, const Subject &subject) { (new NodeShellDialog(desk, subject))->open(); },
    };
}

} // namespace Podhatch
