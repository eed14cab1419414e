#include "app/cli/invocation/places.h"

#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/output/console.h"
#include "app/syntax/agentflag.h"
#include "core/base/tr.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/exec/debugcontainer.h"
#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "core/leasedfiles/leasedfilesystem.h"

#include <QRegularExpression>

#include <filesystem>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Absolute, as a stored transfer may be taken up from elsewhere.
Invocation::Place localPlace(const QByteArray &operand)
{
    std::error_code ignored;
    const QByteArray folder =
        operand.startsWith('/') ? QByteArray() : QByteArray::fromStdString(std::filesystem::current_path(ignored));
    return {std::make_shared<LocalFileSystem>(),
            FilePath::join(folder, operand.mid(operand.startsWith("./") && operand.size() > 2 ? 2 : 0))};
}

// pvc/NAME has always meant a pod in the namespace pvc, and still does if there is one.
Result<bool> namesAPod(Invocation &run, const ClusterPtr &cluster, const QByteArray &name)
{
    if (name.count('/') != 1)
        return false;
    const ContainerRef wanted = run.containerNamed(name);
    const ObjectRef object = ObjectRef::pod(cluster, wanted.namespaceName, wanted.pod);
    const Result<QJsonObject> pod = run.await(fetchObject(object, nullptr));
    if (pod || pod.error().kind == Error::Kind::NotFound)
        return bool(pod);
    if (pod.error().kind != Error::Kind::Forbidden)
        return pod.error();
    // A role may allow exec without allowing to read pods.
    const Result<bool> mayEnter = run.await(mayDo(u"create"_s, object, u"exec"_s, nullptr));
    return mayEnter || mayEnter.error().isTransient() ? mayEnter : Result(false);
}

Result<FileSystemPtr> containerFiles(Invocation &run, const ClusterPtr &cluster, const QByteArray &name)
{
    const Result<ContainerRef> container = run.await(resolveContainer(cluster, run.containerNamed(name), nullptr));
    if (!container)
        return container.error();
    const auto system = std::make_shared<ContainerFileSystem>(cluster, *container);
    const QString image = run.arguments().value("debug-image");
    Result<Done> usable = image.isEmpty() ? Done() : run.await(system->checkTools(nullptr));
    if (!usable && usable.error().kind == Error::Kind::MissingTool) {
        Console::note(
            Tr::tr("Adding a debug container for %1. It stays until the pod is deleted.").arg(container->text()));
        const Result<Permit> permit = Guard::permit(cluster, Risk::None);
        usable = permit ? run.await(addDebugContainer(*permit, *container, image, nullptr)) : permit.error();
    }
    if (!usable)
        return usable.error();
    return FileSystemPtr(system);
}

Result<std::optional<qint64>> helperUserIn(const Arguments &arguments)
{
    if (!arguments.has("helper-user"))
        return std::optional<qint64>();
    bool isNumber = false;
    const int user = arguments.value("helper-user").toInt(&isNumber);
    if (!isNumber || user < 0)
        return usageError(Tr::tr("--helper-user takes a user's number, such as 1000."));
    return std::optional<qint64>(user);
}

} // namespace

QList<Flag> placeFlags()
{
    return {
        containerFlag(),
        agentFlag(),
        {"--debug-image IMAGE",
         Tr::tr("The image of a claim's or a node's helper pod. A container that has no shell is reached through a "
                "debug container of this image, which Kubernetes cannot remove again.")},
        {"--helper-user UID", Tr::tr("Reach a claim through a helper pod that runs as this user.")},
        {"--yes", Tr::tr("Confirm a helper pod. A context that is marked as production needs this.")},
    };
}

QString placesHelp()
{
    return Tr::tr("A path in the cluster is [NAMESPACE/]POD:PATH, [NAMESPACE/]pvc/NAME:PATH or node/NAME:PATH.");
}

std::optional<ObjectRef> claimOrNodeNamed(const ClusterPtr &cluster, const QString &namespaceName,
                                          const QByteArray &name)
{
    const QStringList parts = QString::fromUtf8(name).split(u'/');
    const QString kind = parts.value(parts.size() - 2);
    if (kind == "pvc"_L1)
        return ObjectRef{cluster, ResourceKind::claims(), parts.size() > 2 ? parts.first() : namespaceName,
                         parts.last()};
    if (kind == "node"_L1)
        return ObjectRef{cluster, ResourceKind::nodes(), {}, parts.last()};
    return {};
}

bool Invocation::isRemote(const QByteArray &operand)
{
    // So ./a:b and /tmp/dump-10:30.gz are local.
    static const QRegularExpression remote(uR"(\A([a-z0-9][a-z0-9\-]*/(pvc/)?)?[a-z0-9][a-z0-9.\-]*:)"_s);
    return remote.match(QString::fromLatin1(operand)).hasMatch();
}

Result<Invocation::Place> Invocation::place(const QByteArray &operand, Use use)
{
    if (const Result<std::optional<bool>> wish = agentWishIn(m_arguments); !wish)
        return wish.error();
    if (!isRemote(operand))
        return localPlace(operand);
    const Result<ClusterPtr> cluster = connect();
    if (!cluster)
        return cluster.error();
    const QByteArray name = operand.first(operand.indexOf(':'));
    const QByteArray path = operand.sliced(name.size() + 1);
    const std::optional<ObjectRef> object = claimOrNodeNamed(*cluster, m_namespace, name);
    const Result<bool> isPod = object ? namesAPod(*this, *cluster, name) : Result(true);
    if (!isPod)
        return isPod.error();
    const Result<FileSystemPtr> system = *isPod ? containerFiles(*this, *cluster, name) : leasedFiles(*object, use);
    if (!system)
        return system.error();
    return Place{*system, path.isEmpty() ? "." : path};
}

// Both ends of a copy within one claim share a pod.
Result<FileSystemPtr> Invocation::leasedFiles(const ObjectRef &object, Use use)
{
    const Result<std::optional<qint64>> user = helperUserIn(m_arguments);
    if (!user)
        return user.error();
    FileSystemPtr system = std::make_shared<LeasedFileSystem>(object);
    for (const auto &[earlier, hold] : std::as_const(m_held)) {
        if (earlier->isSameAs(*system))
            system = earlier;
    }
    m_held.emplaceBack(system, system->hold());

    LeaseKeeper &keeper = asLeased(system)->keeper();
    if (use == Use::Writing)
        keeper.allowWriting();
    if (const Result<Permit> permit = permitToChange(*this))
        keeper.allowHelper(
            {Consent::of(permit), m_arguments.value("debug-image"), m_namespace, *user, user->has_value()});
    else if (user->has_value()) // A running pod would work as its own user.
        return permit.error();
    else
        keeper.refuseHelper(permit.error());
    QObject::connect(&keeper, &LeaseKeeper::announced, &m_workspace, [this](const QString &text) {
        if (!wasAnnounced(text))
            Console::note(text);
        m_announced.insert(text);
    });
    return system;
}

} // namespace Podhatch
