#include "tests/gui/photographer.h"
#include "ui/features/files/handoverrow.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// Mounting a folder, and files on their way to another program.
class MountGallery : public Photographer
{
    Q_OBJECT

private slots:
    void mounts()
    {
        std::optional<Lab::BadLink> link(std::in_place, QStringList{u"--mbit=40"_s});
        m_sandbox->set(u"HTTPS_PROXY"_s, link->proxyUrl());
        const QString folder = Lab::freshFolderIn(u"gnu"_s);
        Lab::inPod(u"gnu"_s, u"head -c 60000000 /dev/urandom >%1/heap.hprof"_s.arg(folder));
        open({u"hidden"_s, {}, false, u"gnu"_s, CommandId::files});
        const FilePane *pane = m_user->enter(folder);
        User::press(u"ctrl+m"_s);
        shoot("dialog-mount", "mountDialog");
        m_user->fill("mountFolderField", u"/etc\n"_s);
        QTRY_SHOWS(*m_user, "mountNotice", "not empty"_L1);
        shoot("dialog-mount-refused", "mountDialog");
        m_user->fill("mountFolderField", u"~/Podhatch/dumps\n"_s);
        m_user->see("mountRow");

        auto *dragged = new Mount({.system = pane->system(),
                                   .path = folder.toUtf8(),
                                   .folder = m_sandbox->path(u"drag"_s),
                                   .handedOver = {"heap.hprof"}});
        desk().addRow(new HandoverRow(dragged));
        QTRY_VERIFY_WITH_TIMEOUT(dragged->state() == Mount::State::Mounted, patience);
        const auto copy = m_sandbox->start(u"cp"_s, {u"drag/heap.hprof"_s, u"."_s});
        QTRY_SHOWS(*m_user, "transferStatus", "Fetching"_L1);
        shoot("mounted", "mountRow", 1500);
        link.reset();
        const auto reader = m_sandbox->start(u"ls"_s, {u"Podhatch/dumps"_s});
        shoot("mounted-reconnecting", "mountRow", 1000);

        for (Mount *mount : m_user->window.findChildren<Mount *>())
            mount->unmount();
        finish(*copy);
        finish(*reader);
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->sees("mountRow"), patience);
        Lab::inPod(u"gnu"_s, "rm -r "_L1 + folder);
    }
};

const Suite<MountGallery> mountGallerySuite;

} // namespace Podhatch

#include "mountgallery.moc"
