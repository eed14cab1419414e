#include "ui/views/debugoffer.h"

#include "ui/views/problemnotice.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace Podhatch {

void offerDebugContainer(ProblemNotice &notice, Settings &settings, const ClusterPtr &cluster,
                         const ContainerRef &container, const Error &reason, const std::function<void()> &onReady,
                         DebugPurpose purpose)
{
    notice.present(reason.kind == Error::Kind::MissingTool ? "info" : "failed",
                   reason.kind == Error::Kind::MissingTool ? Tone::Warning : Tone::Bad, {}, reason.text(),
                   ProblemNotice::tr("A debug container beside it can do the work. Kubernetes cannot remove one: it "
                                     "stays until the pod is deleted."));
    auto *form = new QWidget;
    auto *image = new QLineEdit(settings.value(u"debugImage").toString(defaultDebugImage));
    image->setObjectName("debugImageField");
    image->setAccessibleName(ProblemNotice::tr("Image"));
    image->setMaximumWidth(360);
    auto *add = new QPushButton(ProblemNotice::tr("Add a debug container"));
    add->setObjectName("addDebugButton");
    auto *layout = new QHBoxLayout(form);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(new TextLabel(ProblemNotice::tr("Image"), Tone::Muted));
    layout->addWidget(image, 1);
    layout->addWidget(add);
    layout->addStretch();
    notice.setExtra(form);

    QObject::connect(image, &QLineEdit::textChanged, add,
                     [add](const QString &text) { add->setEnabled(!text.trimmed().isEmpty()); });
    QObject::connect(image, &QLineEdit::returnPressed, add, &QPushButton::click);
    QObject::connect(add, &QPushButton::clicked, &notice, [=, &notice, &settings] {
        const QString chosen = image->text().trimmed();
        if (settings.isSound())
            settings.set(u"debugImage"_s, chosen);
        const auto finish = [=, &notice, &settings](const Result<Done> &added) {
            if (added)
                onReady();
            else
                offerDebugContainer(notice, settings, cluster, container, added.error(), onReady, purpose);
        };
        notice.present("waiting", Tone::Accent, {},
                       ProblemNotice::tr("Starting a debug container from %1…").arg(chosen));
        if (const Result<Permit> permit = Guard::permit(cluster, Risk::None))
            addDebugContainer(*permit, container, chosen, &notice, purpose)->then(finish);
        else
            Job<Done>::finished(permit.error(), &notice)->then(finish);
    });
}

} // namespace Podhatch
