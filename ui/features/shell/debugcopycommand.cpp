#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/lease/copylease.h"
#include "core/lease/podcopy.h"
#include "ui/commands/commandids.h"
#include "ui/commands/desk.h"
#include "ui/features/shell/leasedialog.h"

#include <QComboBox>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class DebugCopyDialog : public LeaseDialog
{
public:
    DebugCopyDialog(Desk &desk, const Subject &subject)
        : LeaseDialog(desk, subject, Tr::tr("Debug a copy of %1?").arg(placeOf(subject.objects[0])),
                      Tr::tr("Start copy"))
        , m_original(subject.containers.value(0))
        , m_container(new QComboBox)
    {
        m_container->setObjectName("copyContainerChooser");
        m_container->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        addField(Tr::tr("&Container"), m_container);
        m_image = addTextField(Tr::tr("&Image"), "helperImageField", {});
        m_container->setFocus();
        setReady(false);
        describeCopy();
        connect(m_container, &QComboBox::currentIndexChanged, this, &DebugCopyDialog::describeCopy);
        Pod::fetch(m_cluster, m_original.namespaceName, m_original.pod, this)->then([this](const Result<Pod> &pod) {
            if (pod)
                offerContainersOf(*pod);
            else
                refuse(pod.error());
        });
    }

protected:
    ShellLaunch launchWith(const Permit &permit) override
    {
        const ContainerRef chosen{m_original.namespaceName, m_original.pod, m_container->currentData().toString()};
        return {.container = {chosen.namespaceName, chosen.pod, {}},
                .place = copyLease(permit, chosen, m_image->text().trimmed())};
    }

    // Confirming again then takes the way out that the failure names.
    void noteOutcome(const Result<LeasePtr> &lease) override
    {
        if (lease || lease.error().kind != Error::Kind::MissingTool)
            return;
        if (m_image->text().trimmed().isEmpty())
            m_image->setText(debugImage());
        m_image->selectAll();
        m_image->setFocus();
    }

private:
    void offerContainersOf(const Pod &pod)
    {
        m_pod = pod;
        for (const Pod::Container &container : pod.everyContainer) {
            if (container.role == Pod::Container::Role::Ephemeral)
                continue;
            const QString form = container.role == Pod::Container::Role::Init ? Tr::tr("%1 (init, %2)") : u"%1 (%2)"_s;
            m_container->addItem(bounded(form.arg(printable(container.name), container.state), 160), container.name);
        }
        const int named = m_container->findData(m_original.container);
        m_container->setCurrentIndex(named >= 0 ? named : m_container->findData(containerToDebug(pod)));
        setReady(true);
    }

    void describeCopy()
    {
        const QString name = m_container->currentData().toString();
        const auto chosen = std::ranges::find(m_pod.everyContainer, name, &Pod::Container::name);
        if (chosen != m_pod.everyContainer.end())
            m_image->setPlaceholderText(bounded(printable(chosen->spec.value(u"image").toString()), 200));

        QStringList parts{Tr::tr("The copy has the same volumes and variables, and a shell in place of the "
                                 "container's command. No Service sends it traffic.")};
        QStringList others;
        for (const Pod::Container &container : companionsOf(m_pod, name))
            others.append(printable(container.name));
        if (!others.isEmpty())
            parts << Tr::tr("It also runs, as the original does: %1.").arg(bounded(others.join(", "_L1), 200));
        parts << Tr::tr("Podhatch deletes it when the shell ends.");
        setConsequence(parts.join(u' '));
    }

    const ContainerRef m_original;
    Pod m_pod;
    QComboBox *m_container;
    QLineEdit *m_image = nullptr;
};

} // namespace

Command debugCopyCommand()
{
    return {
        .id = CommandId::debugCopy,
        .scope = Scope::Objects,
        .text = Tr::tr("Debug in a copy…"),
        .icon = "copy",
        .appliesTo = Applies::toPods,
        .needs = Need::Single,
        .run = [](Desk &desk, const Subject &subject) { (new DebugCopyDialog(desk, subject))->open(); },
    };
}

} // namespace Podhatch
