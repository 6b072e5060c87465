/** The first screen: a place to drop art, earlier work, and the gallery. */

import { useSignal } from "@preact/signals";
import { FolderOpen, ImagePlus, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { ask, complain } from "../state/notices";
import { whileBusy } from "../state/session";
import { startFromGallery } from "../state/starting";
import { deleteProject, listProjects, type Saved } from "../state/storage";
import { language, t } from "../words";
import { FileButton, IconButton } from "./parts";
import { Preferences } from "./Preferences";

export function Start() {
  useEffect(() => void (document.title = t().title), [language.value]);
  return (
    <div class="start">
      <header class="bar">
        <img src="icon.svg" alt="" width={28} height={28} />
        <strong class="grow">{t().title}</strong>
        <Preferences />
      </header>
      <main>
        <section class="hero">
          <h1>{t().headline}</h1>
          <p>{t().invitation}</p>
          <div class="row">
            <FileButton class="primary">
              <ImagePlus /> {t().chooseFiles}
            </FileButton>
            <FileButton isFolder>
              <FolderOpen /> {t().chooseFolder}
            </FileButton>
          </div>
          <small>{t().privacy}</small>
        </section>
        <Projects />
        <h2>{t().fromGallery}</h2>
        <ul class="cards">
          {GALLERY.map((scene) => (
            <li key={scene.name}>
              <button class="card" onClick={() => whileBusy(() => startFromGallery(scene))}>
                <img src={`gallery/${scene.name}.webp`} alt="" loading="lazy" />
                <span>{t().gallery[scene.name] ?? scene.name}</span>
              </button>
            </li>
          ))}
        </ul>
        <a class="muted" href="licences.txt">
          {t().licences}
        </a>
      </main>
    </div>
  );
}

function Projects() {
  const projects = useSignal<Saved[]>([]);
  const refresh = async () => void (projects.value = await listProjects());
  useEffect(() => void refresh().catch(() => complain(t().noStorage)), []);
  const remove = async ({ id, details }: Saved) => {
    if (await ask(t().deleteQuestion(details.name), [[t().delete, true]], t().deleteWarning)) {
      await deleteProject(id).then(refresh);
    }
  };
  if (!projects.value.length) return null;
  const dates = new Intl.DateTimeFormat(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <>
      <h2>{t().yourScenes}</h2>
      <ul class="cards">
        {projects.value.map((project) => (
          <li key={project.id}>
            <a class="card" href={`#${project.id}`}>
              <img src={project.details.cover ?? "icon.svg"} alt="" />
              <span>{project.details.name}</span>
              <small>{dates.format(project.savedAt)}</small>
            </a>
            <IconButton
              icon={Trash2}
              label={`${t().delete}: ${project.details.name}`}
              onClick={() => void remove(project).catch(complain)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
